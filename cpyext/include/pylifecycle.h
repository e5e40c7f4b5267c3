/* The process: its version, its end, signals and forks. */
#ifndef Py_PYLIFECYCLE_H
#define Py_PYLIFECYCLE_H

extern const unsigned long Py_Version;

const char *Py_GetVersion(void);
const char *Py_GetPlatform(void);
const char *Py_GetCompiler(void);
const char *Py_GetBuildInfo(void);
const char *Py_GetCopyright(void);
int Py_IsInitialized(void);
void Py_Initialize(void);
void Py_InitializeEx(int handle_signals);
int Py_AtExit(void (*function)(void));
_Py_NO_RETURN void Py_Exit(int status);
int Py_AddPendingCall(int (*function)(void *), void *argument);
int Py_MakePendingCalls(void);

typedef void (*PyOS_sighandler_t)(int);

extern int (*PyOS_InputHook)(void);

PyOS_sighandler_t PyOS_getsig(int signal);
PyOS_sighandler_t PyOS_setsig(int signal, PyOS_sighandler_t handler);
int PyErr_CheckSignals(void);
void PyErr_SetInterrupt(void);
int PyErr_SetInterruptEx(int signal);
int PyOS_InterruptOccurred(void);
void PyOS_BeforeFork(void);
void PyOS_AfterFork_Parent(void);
void PyOS_AfterFork_Child(void);
#define PyOS_AfterFork PyOS_AfterFork_Child

#ifndef Py_LIMITED_API
int _Py_IsFinalizing(void);
int _PyOS_URandom(void *buffer, Py_ssize_t size);
#define _PyOS_URandomNonblock _PyOS_URandom

typedef struct {
    Py_ssize_t length;
    wchar_t **items;
} PyWideStringList;

/* How an interpreter was started. Nothing sets it here, so it holds the defaults. */
typedef struct PyConfig {
    int isolated, use_environment, dev_mode, install_signal_handlers, use_hash_seed;
    unsigned long hash_seed;
    int faulthandler, tracemalloc, perf_profiling, import_time, code_debug_ranges, show_ref_count,
        dump_refs;
    wchar_t *dump_refs_file;
    int malloc_stats;
    wchar_t *filesystem_encoding, *filesystem_errors, *pycache_prefix;
    int parse_argv;
    PyWideStringList orig_argv, argv, xoptions, warnoptions;
    int site_import, bytes_warning, warn_default_encoding, inspect, interactive, optimization_level,
        parser_debug, write_bytecode, verbose, quiet, user_site_directory, configure_c_stdio,
        buffered_stdio;
    wchar_t *stdio_encoding, *stdio_errors, *check_hash_pycs_mode;
    int use_frozen_modules, safe_path, int_max_str_digits, pathconfig_warnings;
    wchar_t *program_name, *pythonpath_env, *home, *platlibdir;
    int module_search_paths_set;
    PyWideStringList module_search_paths;
    wchar_t *stdlib_dir, *executable, *base_executable, *prefix, *base_prefix, *exec_prefix,
        *base_exec_prefix;
    int skip_source_first_line;
    wchar_t *run_command, *run_module, *run_filename;
} PyConfig;

const PyConfig *_Py_GetConfig(void);
extern int Py_OptimizeFlag, Py_VerboseFlag, Py_DebugFlag, Py_BytesWarningFlag,
    Py_IgnoreEnvironmentFlag;

/* Nanoseconds. */
typedef int64_t _PyTime_t;
#define _PyTime_MIN INT64_MIN
#define _PyTime_MAX INT64_MAX

typedef struct {
    const char *implementation;
    int monotonic, adjustable;
    double resolution;
} _Py_clock_info_t;

double _PyTime_AsSecondsDouble(_PyTime_t time);
_PyTime_t _PyTime_GetSystemClock(void);
_PyTime_t _PyTime_GetMonotonicClock(void);
int _PyTime_GetSystemClockWithInfo(_PyTime_t *time, _Py_clock_info_t *info);
int _PyTime_GetMonotonicClockWithInfo(_PyTime_t *time, _Py_clock_info_t *info);
#define _PyTime_GetPerfCounter _PyTime_GetMonotonicClock
#define _PyTime_GetPerfCounterWithInfo _PyTime_GetMonotonicClockWithInfo
#endif

#endif
