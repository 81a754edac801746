// Rust's standard library imports ProcessPrng from bcryptprimitives.dll, to seed its hash maps.
// Windows 10 has that library and Wine 8 does not, so .ci/windows builds it from this file.

#include <windows.h>

#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(BYTE *bytes, SIZE_T count) {
    return count <= MAXDWORD && RtlGenRandom(bytes, (ULONG)count);
}
