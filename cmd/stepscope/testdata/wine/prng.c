/* Wine 8 has no bcryptprimitives.dll, without which no Go program starts.
 * This one goes only into the tests' own Wine prefix. */
#include <windows.h>

#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE data, SIZE_T size) { return RtlGenRandom(data, (ULONG)size); }
