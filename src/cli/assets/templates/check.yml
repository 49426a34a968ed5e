# Judges every solved problem, and compares each case with its snapshot.
name: check

on: [push, pull_request]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    env:
      # The git repository that you installed ojkit from. Set it here, or as a repository variable.
      OJKIT_GIT: ${{ vars.OJKIT_GIT }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable --no-self-update && rustup default stable
      - uses: actions/cache@v4
        with:
          path: |
            ~/.cargo/bin/ojkit
            ~/.cargo/.crates.toml
            ~/.cargo/.crates2.json
            ~/.cargo/registry
            ~/.cargo/git
            target
          key: ojkit-${{ runner.os }}-${{ github.sha }}
          restore-keys: ojkit-${{ runner.os }}-
      - name: Install ojkit
        run: |
          if [ -n "$OJKIT_GIT" ]; then
            cargo install --locked --git "$OJKIT_GIT" --bin ojkit
          else
            echo "::error::Set the repository variable OJKIT_GIT to the address of ojkit's git repository."
            exit 1
          fi
      - name: Judge the solutions
        run: ojkit snapshot --junit target/report.xml
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: report
          path: target/report.xml
          if-no-files-found: ignore
