#!/usr/bin/env bash
# Calls a cargo-compete checker, which finds its files in variables, as a testlib one.
export INPUT="$1" ACTUAL_OUTPUT="$2" EXPECTED_OUTPUT="$3"
bash "$(dirname "$0")/command.sh"
case $? in
    0) exit 0 ;;
    126 | 127) exit 3 ;;
    *) exit 1 ;;
esac
