# Passes TAP through and adds it up. A runner's own exit status counts as a failure only when no test
# explains it, as after a crash.
{ print; fflush() }
/^not ok - .* exited with/ { crashed++; next }
/^not ok/ { failed++ }
/^ok/ { if (tolower($0) ~ /# skip/) skipped++; else passed++ }
END {
    if (!failed) failed = crashed
    printf "%d passed, %d failed, %d skipped\n", passed, failed, skipped
    exit failed > 0 || !passed
}
