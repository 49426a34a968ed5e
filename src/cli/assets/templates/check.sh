#!/bin/sh
# Builds the solutions, judges every sample and compares it with its snapshot.
# Usage: scripts/check.sh [--accept] [PROBLEM...]
set -eu
cd "$(dirname "$0")/.."
if ! command -v ojkit >/dev/null; then
    echo "error: ojkit is not on PATH" >&2
    exit 2
fi
exec ojkit snapshot "$@"
