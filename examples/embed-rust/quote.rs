//! Calls a POST library from Rust:
//!
//!     postc build ../embed-c/loan.py --staticlib -o libloan.a
//!     rustc --edition 2024 quote.rs -L .

use std::ffi::{CStr, CString, c_char};

#[link(name = "loan", kind = "static")]
unsafe extern "C" {
    fn pp_offer(name: *const c_char, amount: f64, yearly_rate: f64, months: i64) -> *mut c_char;
    fn postc_loan_free(memory: *mut c_char);
    fn postc_loan_error_type() -> *const c_char;
    fn postc_loan_error_message() -> *const c_char;
}

fn offer(name: &str, amount: f64, yearly_rate: f64, months: i64) -> Result<String, String> {
    let name = CString::new(name).map_err(|error| error.to_string())?;
    // SAFETY: the result is null after an error, and else ours to free; the error's texts last until
    // this thread's next call.
    unsafe {
        let copy = |text: *const c_char| CStr::from_ptr(text).to_string_lossy().into_owned();
        let result = pp_offer(name.as_ptr(), amount, yearly_rate, months);
        if result.is_null() {
            return Err(format!("{}: {}", copy(postc_loan_error_type()), copy(postc_loan_error_message())));
        }
        let text = copy(result);
        postc_loan_free(result);
        Ok(text)
    }
}

fn main() {
    for months in [360, 0] {
        let (Ok(line) | Err(line)) = offer("Zoë", 250_000.0, 0.045, months);
        println!("{line}");
    }
}
