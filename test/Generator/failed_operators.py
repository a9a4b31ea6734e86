"""Tries each operator that can fail, in each place where TableGen evaluates one."""

import re
import subprocess
import sys

RELEASE = int(sys.argv[1])

# The type of the result, the expression, the type and value of its X, and the cause.
FAILURES = [
    ("int", "!div(1, X)", "int", "0", "division by zero"),
    ("int", "!div(-9223372036854775808, X)", "int", "-1", "INT64_MIN / -1"),
    ("int", "!logtwo(X)", "int", "0", "logtwo is undefined"),
    ("string", '!substr("abc", X)', "int", "7", "start position is out of range"),
    ("string", '!substr("abc", 0, X)', "int", "-1", "length must be nonnegative"),
    ("int", '!find("abc", "b", X)', "int", "9", "start position is out of range"),
    ("int", "!head(X)", "list<int>", "[]<int>", "list is empty|empty list"),
    ("list<int>", "!tail(X)", "list<int>", "[]<int>", "list is empty|empty list"),
    ("list<int>", "!range(0, 4, X)", "int", "0", "Step of !range can't be 0"),
    ("list<int>", "!listsplat(0, X)", "int", "-1", r"is negative|!listsplat\(0, -1\)"),
    ("int", "!cond(!eq(X, 1): 2)", "int", "0", "does not have any true condition"),
    ("int", "!getdagarg<int>((op 1), X)", "int", "3", "index 3 is out of range"),
    ("int", "!getdagarg<int>((op 1), X)", "string", '"z"', "'z' is not found"),
    ("string", "!getdagname((op 1), X)", "int", "3", "index is out of range"),
    ("dag", "!setdagarg((op 1), X, 2)", "int", "3", "index 3 is out of range"),
    ("dag", '!setdagname((op 1), X, "a")', "int", "3", "index 3 is out of range"),
    ("dag", "!con((op 1), X)", "dag", "(k 1)", "operators do not match"),
    ("K", "!cast<K>(X)", "string", '"op"', "Expected type 'K'"),
    ("K", "!getdagop<K>(X)", "dag", "(op 1)", "Expected type 'K'"),
    ("K", "!getdagop<K>(X)", "dag", "(? 1)", r"!getdagop\(\(\? 1\)\)|Expected record"),
]
if RELEASE >= 22:
    FAILURES += [
        ("int", "!shl(1, X)", "int", "64", "out of bounds shift"),
        ("int", "!sra(1, X)", "int", "-1", "out of bounds shift"),
        ("int", "!srl(1, X)", "int", "99", "out of bounds shift"),
        ("bit", '!match("a", X)', "string", '"("', "invalid regex"),
    ]

# Each is line 2 of a file.
PLACES = [
    "defvar v = {now};",
    "def d {{ {result} v = {now}; }}",
    "class C {{ {result} v; }} let v = {now} in def d : C;",
    "class C<{type} x> {{ {result} v = {later}; }} def d : C<{value}>;",
    "class C<{type} x> {{ {result} v = {later}; }} defvar v = C<{value}>.v;",
    "foreach x = [{value}] in def {{ {result} v = {later}; }}",
    'foreach x = [{value}] in {{ assert !eq(!repr({later}), ""), ""; }}',
    "multiclass M<{type} x> {{ def a {{ {result} v = {later}; }} }} "
    "defm m : M<{value}>;",
    'multiclass M<{type} x> {{ if !eq(!repr({later}), "") then def a; }} '
    "defm m : M<{value}>;",
]

wrong = False
for result, text, type, value, cause in FAILURES:
    for place in PLACES:
        line = place.format(
            result=result, type=type, value=value,
            now=text.replace("X", value), later=text.replace("X", "x"),
        )
        done = subprocess.run(
            ["atomic-tblgen", "--null-backend"],
            input=f"def op; class K; def k : K;\n{line}\n\ndef after;\n",
            capture_output=True,
            text=True,
        )
        if not (
            done.returncode == 1
            and re.search(f"error: .*({cause})", done.stderr)
            and set(re.findall(r"<stdin>:(\d+):", done.stderr)) == {"2"}
            and not re.search("too deeply|Stack dump", done.stderr)
        ):
            wrong = True
            print(f"{line}\nexits with {done.returncode}:\n{done.stderr}")
sys.exit(wrong)
