#!/usr/bin/env bash
# shellcheck source=lib.sh
. "$(dirname "$0")/lib.sh"

mkdir copy
cp -r kit/{Makefile,common,labs,scripts,expected} copy
unset MAKEFLAGS
report "seconds for a clean make -j2" "$(seconds 3 "make -s -B -j2 -C copy")" 1 '<=' 10
report "seconds for make check" "$(seconds 1 "make -s -C copy check")" 1 '<=' 30
finish
