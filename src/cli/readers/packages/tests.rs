use super::*;
use crate::model::problem::config::Config;
use crate::model::problem::groups;
use crate::os::formats::parse_toml;
use ojkit::generate::Gen;

const POLYGON: &str = r#"<problem short-name="p"> <names> <name value="P"/> </names>
<judging input-file="" run-count="1" > <testset name="tests" > <time-limit> 500 </time-limit>
<test-count> 2 </test-count> <input-path-pattern> tests/%02d </input-path-pattern>
<tests> <test group="a" points="1" /> <test group="b" points="2" /> </tests> <groups>
<group name="b" points-policy="complete-group" > <dependencies> <dependency group="a" />
</dependencies> </group> </groups> </testset> </judging>
<assets> <checker> <source path="checker.cpp" /> </checker> </assets> </problem>"#;
const LIBRARY_CHECKER: &str = "timelimit = 2.0 \n checker = 'checker.cpp' \n [[solutions]] \n name = 'a.cpp' \n expect = 'WA'";
const KATTIS: &str = "problem_format_version: 2025-09 \ntype: scoring \nconstants: {k: 7} \n\
    limits: { validation_passes: 3 , code: 5 } \nvalidator_flags: float_tolerance 0.1";
const KATTIS_GROUP: &str = "max_score: {{k}} \nscore_aggregation: min \nrequire_pass: sample \n\
    args: [ a ] \noutput_validator_args: [ case_sensitive ]";
const LEGACY_GROUP: &str = "range: 0 50 \naccept_score: 50 \ngrader_flags: avg ignore_sample";

fn with_words_changed(g: &mut Gen, text: &str) -> String {
    let odd = [
        "",
        "-1",
        "1e999",
        "99999999999999999999",
        "nan",
        "é/",
        "[]",
        "{}",
        "%",
        "a/%999d",
        "'",
        "\n",
    ];
    let mut words: Vec<&str> = text.split(' ').collect();
    for _ in 0..g.range(0..=2) {
        let (at, other) = (g.range(0..=words.len() - 1), g.choose(&words));
        words[at] = if g.chance(0.6) { g.choose(&odd) } else { other };
    }
    words.join(" ")
}

#[test]
fn fuzz_a_package_is_refused_or_gives_settings_that_load() {
    let rounds = crate::fuzz_rounds(160);
    let group_file = "data/secret/g/test_group.yaml";
    let formats: [&[(&str, &str)]; 4] = [
        &[("problem.xml", POLYGON)],
        &[("info.toml", LIBRARY_CHECKER)],
        &[("problem.yaml", KATTIS), (group_file, KATTIS_GROUP)],
        &[("problem.yaml", "type: scoring"), (group_file, LEGACY_GROUP)],
    ];
    let others =
        "tests/01 tests/02 checker.cpp in/1.in sol/a.cpp data/sample/1.in data/secret/g/1.in";
    for (number, files) in formats.iter().enumerate() {
        let (folder, mut read_whole) = (tempfile::tempdir().unwrap(), 0);
        let write = |name: &str, text: &str| {
            let path = folder.path().join(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, text).unwrap();
        };
        others.split(' ').for_each(|name| write(name, "1\n"));
        for seed in 0..rounds / 4 {
            let mut g = Gen::new(seed);
            for (name, text) in *files {
                write(name, &with_words_changed(&mut g, text));
            }
            let package = Package::of_folder(folder.path()).unwrap();
            for problem in read(&package, "p").unwrap_or_default() {
                let toml = problem.config.to_toml().unwrap();
                let loaded: Config = parse_toml(&toml).unwrap_or_else(|e| panic!("{e}\n{toml}"));
                groups::check_needs(&loaded.groups).unwrap();
                read_whole += 1;
            }
        }
        assert!(read_whole > 0, "format {number} was never read");
    }
}
