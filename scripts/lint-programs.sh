#!/bin/sh
# Lints the parts of the package that are written in Python, Java and C++. It needs Ruff, a JDK, g++ and GoogleTest.
set -eu
cd "$(dirname "$0")/.."

git ls-files -z '*.py' | xargs -0 ruff check --no-cache --target-version py39 --select E4,E7,E9,F \
  --per-file-ignores __init__.py:F401

jars=$(node --input-type=module -e 'const { testRuntime } = await import("./languages/java/junit.ts");
  console.log((await testRuntime()).jars.join(":"))')
classes=$(mktemp -d)
trap 'rm -rf "$classes"' EXIT
git ls-files -z 'languages/java/*.java' |
  xargs -0 javac -Xlint:all,-serial,-varargs -Werror -proc:none -cp "$jars" -d "$classes"

git ls-files -z 'languages/cpp/*.cpp' | xargs -0 g++ -std=c++2a -Wall -Werror -fsyntax-only \
  -DLEETCODE_COMMON_HEADERS_ONLY '-DTDD_PAIR_HEADER="tdd_pair_worker.h"' -Ilanguages/cpp/support -Ilanguages/cpp/harness
