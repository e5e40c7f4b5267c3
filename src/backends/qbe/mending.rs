//! Instructions that QBE 1.2 gets wrong. They hold constants that its own folding can make, so the IL cannot
//! avoid them. The replacements use the registers that QBE keeps for scratch.

pub fn mend(assembly: &str, machine: &str) -> String {
    let mut mended = String::with_capacity(assembly.len());
    for line in assembly.lines() {
        let replacement = match machine {
            "arm64" => comparison_with_least(line),
            "rv64" => float_addition_of_bits(line),
            _ => None,
        };
        mended += replacement.as_deref().unwrap_or(line);
        mended.push('\n');
    }
    mended
}

/// The least 64-bit integer is taken for minus zero, which QBE has no other reason to write.
fn comparison_with_least(line: &str) -> Option<String> {
    let register = line.strip_prefix("\tcmn\tx")?.strip_suffix(", #0")?;
    Some(format!("\tmov\tx18, #{}\n\tcmp\tx{register}, x18", i64::MIN))
}

/// A float whose bits are a small integer, such as zero, is taken for an immediate.
fn float_addition_of_bits(line: &str) -> Option<String> {
    let width = if line.strip_prefix("\tfadd.")?.starts_with('d') { 'd' } else { 'w' };
    let (start, bits) = line.rsplit_once(", ")?;
    let bits: i64 = bits.parse().ok()?;
    Some(format!("\tli t6, {bits}\n\tfmv.{width}.x ft11, t6\n{start}, ft11"))
}
