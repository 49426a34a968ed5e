use super::Profiles;

fn with(toml: &str) -> anyhow::Result<Profiles> {
    let mut profiles = Profiles::built_in()?;
    profiles.add(toml).map(|()| profiles)
}

#[test]
fn a_profile_extends_another_or_replaces_it() {
    let profiles = with(
        "[atcoder]\nextends = 'atcoder'\ncrates.extra = { version = '1', features = ['big'] }
        [a]\nextends = 'b'\nrust = '1.80'
        [b]\nextends = 'codeforces'\nhosts = ['codeforces.com']
        [cses]\nrust = '1.90'",
    )
    .unwrap();
    let atcoder = profiles.for_url("https://atcoder.jp/contests").unwrap();
    assert_eq!(atcoder.crates.as_deref().unwrap().len(), 69);
    assert_eq!(atcoder.judge_crate("extra").unwrap().features(), ["big"]);
    assert_eq!(atcoder.judge_crate("proconio").unwrap().features(), ["derive"]);
    assert_eq!((atcoder.edition(), atcoder.size_limit.as_deref()), (2024, Some(&524_288)));
    let a = profiles.get("a").unwrap();
    assert_eq!(
        (a.rust.as_deref().unwrap().as_str(), a.stack_size.as_deref()),
        ("1.80", Some(&256))
    );
    assert_eq!(profiles.for_url("https://codeforces.com/").unwrap().name, "b");
    assert!(profiles.get("cses").unwrap().size_limit.is_none());
}

#[test]
fn mirrors_get_their_judges_profile() {
    let profiles = with("").unwrap();
    for host in ["codeforces.ml", "codeforces.net", "m1.codeforces.com"] {
        assert_eq!(profiles.for_url(&format!("https://{host}/1/A")).unwrap().name, "codeforces");
    }
    assert!(profiles.for_url("https://notcodeforces.com/").is_none());
    let luogu = profiles.get("luogu").unwrap();
    assert_eq!((luogu.edition(), luogu.cfg().len(), luogu.env().count()), (2024, 0, 1));
}

#[test]
fn a_bad_profile_is_named_with_its_cause() {
    for (toml, cause) in [
        ("[x]\nextends = 'y'\n[y]\nextends = 'x'", "[x]: its chain of `extends` runs in a circle"),
        ("[x]\nextends = 'atcodr'", "did you mean `atcoder`"),
        ("[x]\nedition = '2019'", "[x]: expected the edition"),
        ("[x]\ncrates.rand = 'new'", "for the crate rand"),
        ("[x]\nstack_size = 0", "`stack_size`"),
    ] {
        let error = format!("{:#}", with(toml).err().unwrap());
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_servers_arguments_cannot_name_a_program() {
    let mut profile = with("").unwrap().get("domjudge").unwrap().clone();
    assert_eq!(profile.edition(), 2015);
    let line = "--edition 2021 --cfg=contest -C linker=/x -Coverflow-checks=on @file -o x {files}";
    profile.apply_compiler_arguments(&Vec::from_iter(line.split(' ').map(String::from)));
    assert_eq!(profile.edition(), 2021);
    assert_eq!(profile.cfg(), ["contest"]);
    assert_eq!(profile.codegen, ["overflow-checks=on"]);
}
