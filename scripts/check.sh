#!/bin/sh
# Builds the solutions, judges every sample and compares it with its snapshot.
# Usage: scripts/check.sh [--accept] [PROBLEM...]
set -eu
cd "$(dirname "$0")/.."
exec cargo run --locked --bin ojkit -- snapshot "$@"
