// Calls ../embed-c/loan.py from Node:
//
//     postc build loan.py --target wasm32-wasi --emit-header
//     node quote.mjs
import { readFileSync } from "node:fs";
import { WASI } from "node:wasi";

const wasi = new WASI({ version: "preview1" });
const imports = { wasi_snapshot_preview1: wasi.wasiImport };
const { instance } = await WebAssembly.instantiate(readFileSync("loan.wasm"), imports);
wasi.initialize(instance);
const loan = instance.exports;

// Any call may grow the memory, which leaves an earlier view empty.
const memory = () => new Uint8Array(loan.memory.buffer);

function read(address) {
  return new TextDecoder().decode(memory().subarray(address, memory().indexOf(0, address)));
}

function write(text) {
  const bytes = new TextEncoder().encode(text + "\0");
  const address = loan.malloc(bytes.length);
  memory().set(bytes, address);
  return address;
}

function offer(customer, principal, rate, months) {
  const name = write(customer);
  const result = loan.pp_offer(name, principal, rate, BigInt(months));
  loan.free(name);
  if (loan.postc_loan_error_type() !== 0) {
    return `${read(loan.postc_loan_error_type())}: ${read(loan.postc_loan_error_message())}`;
  }
  const text = read(result);
  loan.postc_loan_free(result);
  return text;
}

console.log(offer("Zoë", 250000, 0.045, 360));
console.log(offer("", 1, 1, 0));
