#!/bin/sh
# Fetches axe-core again, with its licences. It needs npm. Only tests use it: it is not in the binary.
set -eu
cd "$(dirname "$0")"
archive=$(npm pack --silent axe-core@4.14.1)
tar xzf "$archive" --strip-components=1 package/axe.min.js package/LICENSE package/LICENSE-3RD-PARTY.txt
rm "$archive"
