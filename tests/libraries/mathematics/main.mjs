import { readFileSync } from 'node:fs';
import { WASI } from 'node:wasi';

const wasi = new WASI({ version: 'preview1' });
const code = new WebAssembly.Module(readFileSync('lib.wasm'));
const instance = new WebAssembly.Instance(code, { wasi_snapshot_preview1: wasi.wasiImport });
wasi.initialize(instance);
for (let which = 0; which < 12; which++) {
  for (const x of [5e-324, 1e-310, 2e-308, 2.3e-308, 0.3, -744.0, -709.5, 709.7, 1e22, 1e300]) {
    console.log(which, instance.exports.pp_apply(BigInt(which), x).toExponential(17));
  }
}
