# Prepares Wine for the rest of the calling script, and shuts it down when that script ends.
export WINEPREFIX=$PWD/target/ci/wine
export WINEDEBUG=-all
export LC_ALL=C.UTF-8
# Without this, Wine offers to download .NET and a browser engine.
export WINEDLLOVERRIDES='mscoree,mshtml='
unset DISPLAY WAYLAND_DISPLAY

# Wine's services start with the first program and inherit its output, so a test that read that
# output would wait for them. Here they start with none, and stay until the end.
mkdir -p "$WINEPREFIX"
wineserver --persistent >/dev/null 2>&1 || true
trap 'wineserver --kill || true' EXIT
wine wineboot --init >/dev/null 2>&1

# Rust's standard library takes random bytes from this library, which Wine 8 lacks.
random_library=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
if [ ! -e "$random_library" ]; then
    x86_64-w64-mingw32-gcc -shared -o "$random_library" -x c - -ladvapi32 <<'C'
#include <windows.h>
#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(BYTE *bytes, SIZE_T count) {
    return RtlGenRandom(bytes, (ULONG)count);
}
C
fi
