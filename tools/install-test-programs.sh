#!/usr/bin/env bash
# The tests load exports and pages with the real programs. This installs those that are missing, where it can.
set -euo pipefail

missing=()
command -v swipl >/dev/null || missing+=(swi-prolog-nox)
command -v dot >/dev/null || missing+=(graphviz)
command -v chromium >/dev/null || missing+=(chromium)
[ ${#missing[@]} -eq 0 ] && exit 0

if [ "$(id -u)" -eq 0 ] && command -v apt-get >/dev/null; then
    apt-get update -q
    DEBIAN_FRONTEND=noninteractive apt-get install -y -q --no-install-recommends "${missing[@]}"
else
    echo "The tests need these programs (Debian's names): ${missing[*]}" >&2
    exit 1
fi
