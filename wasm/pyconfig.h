/* Stands in for Python's own pyconfig.h, which describes the machine that Python was built on.
 * Cython's C includes Python's headers, so they must compile for WebAssembly, but the linker then
 * drops every function that would call Python. */
#define HAVE_ERRNO_H 1
#define HAVE_SSIZE_T 1
#define HAVE_STDINT_H 1
#define HAVE_SYS_TYPES_H 1
#define HAVE_UNISTD_H 1
#define SIZEOF_INT 4
#define SIZEOF_LONG 4
#define SIZEOF_LONG_LONG 8
#define SIZEOF_SIZE_T 4
#define SIZEOF_VOID_P 4
#define SIZEOF_WCHAR_T 4
