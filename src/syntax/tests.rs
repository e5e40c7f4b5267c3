use super::*;

#[test]
fn text_is_decoded_as_cpython_does() {
    let cases: [(&[u8], &str); 6] = [
        (b"\xef\xbb\xbfx = 1\r\ny = 2\rz = 3", "x = 1\ny = 2\nz = 3"),
        (b"# coding: latin-1\n'\xe9\x80'", "'\u{e9}\u{80}'"),
        (b"#!/bin/python\n# -*- coding: cp1252 -*-\n'\x80'", "'\u{20ac}'"),
        (b"\n# vim: fileencoding=shift_jis\n'\x82\xa0'", "'\u{3042}'"),
        (b"x = 1\n# coding: latin-1\n'\xc3\xa9'", "'\u{e9}'"),
        (b"\xef\xbb\xbf# coding: UTF_8-unix\n'\xc3\xa9'", "'\u{e9}'"),
    ];
    for (bytes, ending) in cases {
        let (text, failure) = decode::decode(bytes);
        assert!(failure.is_none() && text.ends_with(ending), "{text:?}");
    }
}
