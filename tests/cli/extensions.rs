//! Extensions, from local files and from source archives.

use super::*;

#[test]
fn an_edited_header_is_noticed() {
    let mut project = Project::with_extension("#include \"my value.h\"");
    for value in ["1", "2", "1"] {
        project = project.with("my value.h", format!("static long value(void) {{ return {value}; }}\n"));
        assert_eq!(project.output_of("run main.py"), format!("{value}\n"));
    }
}

#[test]
fn two_modules_may_share_a_last_name_and_a_source() {
    let entry = |package: &str, value: u32| {
        MANIFEST.replace("'native'", &format!("'{package}.native'"))
            + &format!("define-macros = [['V', '{value}']]\n")
    };
    let main = "from a.native import value as x\nfrom b.native import value as y\n\nprint(x, y)\n";
    let project = Project::with_extension("static long value(void) { return V; }")
        .with("pyproject.toml", entry("a", 1) + &entry("b", 2))
        .with("main.py", main);
    assert_eq!(project.output_of("run main.py"), "1 2\n");
    assert!(project.output_of("diff main.py").contains("same as CPython"));
}

#[test]
fn cxx_sources_get_their_library() {
    let code = "#include <string>\n\
            static long value(void) { try { throw std::string(\"four\"); } catch (std::string &s) { return s.size(); } }";
    let project = Project::with_extension("")
        .with("native.cpp", extension("native", code))
        .with("pyproject.toml", MANIFEST.replace("native.c", "*.cpp"));
    assert_eq!(project.output_of("run main.py -g --cc cc"), "4\n");
}

#[test]
fn only_the_first_errors_in_c_are_shown() {
    let faults: String = (0..100).map(|at| format!("int a{at} = b{at};\n")).collect();
    let project = Project::with_extension(&("#warning noise\n".repeat(20) + &faults));
    let ran = project.refuses(&mut project.postc("build main.py"), 1, &["'b0'", "more lines"]);
    assert!(ran.stderr.lines().count() < 20, "{ran}");
}

#[test]
fn an_sdist_is_fetched_once() {
    // The process id makes an archive that no earlier run has cached.
    let project = Project::with_extension(&format!(
        "static long value(void) {{ return 7; }} /* {} */",
        std::process::id()
    ));
    let sha256 = project.publish_sdist();
    let project = project.with_sdist(&sha256);
    succeeds(&mut project.postc_with_own_index("check main.py"));
    fs::remove_dir_all(project.path("index")).unwrap();
    assert_eq!(succeeds(&mut project.postc_with_own_index("run main.py")), "7\n");
}

#[test]
fn an_sdist_that_is_not_imported_is_not_fetched() {
    let project = Project::new(HELLO).with_sdist(&"0".repeat(64));
    assert_eq!(succeeds(&mut project.postc_with_own_index("run main.py")), "hello\n");
    let package =
        format!("[[tool.postc.packages]]\nsdist = 'a==1'\nsha256 = '{:064}'\ntop-level = ['a']\n", 0);
    let project = project.with("pyproject.toml", package);
    assert_eq!(succeeds(&mut project.postc_with_own_index("run main.py")), "hello\n");
}

#[test]
#[cfg(target_arch = "x86_64")]
fn an_extension_may_choose_instructions_at_run_time() {
    let project = Project::with_extension(
        "#include <immintrin.h>
        __attribute__((target(\"avx512f\"))) void clear(void *p) { _mm512_storeu_si512(p, _mm512_setzero_si512()); }
        __attribute__((target(\"sse4.2\"))) int mix(int x) { return _mm_crc32_u8(x, 1); }
        static long value(void) { return 7; }",
    );
    assert_eq!(project.output_of("run main.py"), "7\n");
}
