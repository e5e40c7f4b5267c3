/* The system calls behind the `os` module. Each fails as CPython's does there: most with an error
 * of Windows's, and some with a plain errno. */
#include "system.h"

#include "post_descriptor.h"
#include "post_os.h"
#include "post_platform.h"
#include "post_text.h"

#include <sddl.h>
#include <stdlib.h>
#include <tlhelp32.h>

enum {
    TICKS_A_SECOND = 10000000,
    LONGEST_PATH = 32768,
    MODE_FIFO = 0010000,
    MODE_CHARACTER = 0020000,
    MODE_DIRECTORY = 0040000,
    MODE_REGULAR = 0100000,
    MODE_LINK = 0120000,
    WRITE_ACCESS = 2,
};

#define PATH(name, bytes) POST_WIDE(name, (const char *)post_bytes_data(bytes))

static _Thread_local int64_t last_error;

static int64_t outcome(BOOL succeeded) { return succeeded ? 0 : post_failure(); }

static post_object *no_text(void) {
    last_error = -post_failure();
    return NULL;
}

int64_t post_os_error(void) { return last_error; }

static int narrowed(int64_t descriptor) {
    return descriptor == (int)descriptor ? (int)descriptor : -1;
}

static HANDLE open_existing(const wchar_t *path, DWORD access, bool follow_links) {
    DWORD flags = FILE_FLAG_BACKUP_SEMANTICS | (follow_links ? 0 : FILE_FLAG_OPEN_REPARSE_POINT);
    DWORD sharing = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
    return CreateFileW(path, access, sharing, NULL, OPEN_EXISTING, flags, NULL);
}

static int64_t joined(DWORD high, DWORD low) { return (int64_t)((uint64_t)high << 32 | low); }

static void store_time(int64_t *field, FILETIME time) {
    int64_t ticks = joined(time.dwHighDateTime, time.dwLowDateTime);
    field[0] = ticks / TICKS_A_SECOND - POST_TICKS_BEFORE_1970 / TICKS_A_SECOND;
    field[1] = ticks % TICKS_A_SECOND * 100;
}

static int64_t mode_of(DWORD attributes, bool is_link) {
    bool is_folder = attributes & FILE_ATTRIBUTE_DIRECTORY;
    return (is_link     ? MODE_LINK
            : is_folder ? MODE_DIRECTORY
                        : MODE_REGULAR) |
           (is_folder ? 0111 : 0) | (attributes & FILE_ATTRIBUTE_READONLY ? 0444 : 0666);
}

static bool is_program(const wchar_t *path) {
    const wchar_t *suffix = wcsrchr(path, '.');
    return suffix != NULL && (_wcsicmp(suffix, L".exe") == 0 || _wcsicmp(suffix, L".bat") == 0 ||
                              _wcsicmp(suffix, L".cmd") == 0 || _wcsicmp(suffix, L".com") == 0);
}

static int64_t stat_handle(HANDLE file, int64_t *field) {
    memset(field, 0, POST_STAT_FIELDS * sizeof *field);
    DWORD type = GetFileType(file);
    if (type == FILE_TYPE_CHAR || type == FILE_TYPE_PIPE) {
        field[POST_STAT_MODE] = type == FILE_TYPE_CHAR ? MODE_CHARACTER : MODE_FIFO;
        return 0;
    }
    BY_HANDLE_FILE_INFORMATION about;
    if (!GetFileInformationByHandle(file, &about)) {
        return post_failure();
    }
    FILE_ATTRIBUTE_TAG_INFO tag;
    bool is_link = about.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT &&
                   GetFileInformationByHandleEx(file, FileAttributeTagInfo, &tag, sizeof tag) &&
                   tag.ReparseTag == IO_REPARSE_TAG_SYMLINK;
    field[POST_STAT_MODE] = mode_of(about.dwFileAttributes, is_link);
    field[POST_STAT_INODE] = joined(about.nFileIndexHigh, about.nFileIndexLow);
    field[POST_STAT_DEVICE] = about.dwVolumeSerialNumber;
    field[POST_STAT_LINKS] = about.nNumberOfLinks;
    field[POST_STAT_SIZE] = joined(about.nFileSizeHigh, about.nFileSizeLow);
    store_time(field + POST_STAT_ACCESSED, about.ftLastAccessTime);
    store_time(field + POST_STAT_MODIFIED, about.ftLastWriteTime);
    store_time(field + POST_STAT_CHANGED, about.ftCreationTime);
    return 0;
}

/* A file that cannot be opened may still have an entry in its folder. */
static int64_t stat_entry(const wchar_t *path, int64_t *field) {
    int64_t failure = post_failure();
    DWORD error = GetLastError();
    WIN32_FILE_ATTRIBUTE_DATA about;
    if ((error != ERROR_ACCESS_DENIED && error != ERROR_SHARING_VIOLATION) ||
        !GetFileAttributesExW(path, GetFileExInfoStandard, &about) ||
        about.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) {
        return failure;
    }
    memset(field, 0, POST_STAT_FIELDS * sizeof *field);
    field[POST_STAT_MODE] = mode_of(about.dwFileAttributes, false);
    field[POST_STAT_SIZE] = joined(about.nFileSizeHigh, about.nFileSizeLow);
    store_time(field + POST_STAT_ACCESSED, about.ftLastAccessTime);
    store_time(field + POST_STAT_MODIFIED, about.ftLastWriteTime);
    store_time(field + POST_STAT_CHANGED, about.ftCreationTime);
    return 0;
}

int64_t post_os_stat_at(const char *path, bool follow_links, int64_t *field) {
    POST_WIDE(name, path);
    HANDLE file = open_existing(name, FILE_READ_ATTRIBUTES, follow_links);
    int64_t result =
        file == INVALID_HANDLE_VALUE ? stat_entry(name, field) : stat_handle(file, field);
    if (file != INVALID_HANDLE_VALUE) {
        CloseHandle(file);
    }
    if (result == 0 && is_program(name)) {
        field[POST_STAT_MODE] |= 0111;
    }
    return result;
}

int64_t post_os_stat(const post_object *path, bool follow_links, post_object *fields) {
    return post_os_stat_at((const char *)post_bytes_data(path), follow_links,
                           (void *)post_item_data(fields));
}

int64_t post_os_stat_descriptor(int64_t descriptor, post_object *fields) {
    HANDLE file = post_descriptor_handle(narrowed(descriptor));
    SetLastError(ERROR_INVALID_HANDLE);
    return file == INVALID_HANDLE_VALUE ? post_failure()
                                        : stat_handle(file, (void *)post_item_data(fields));
}

int64_t post_os_access(const post_object *path, int64_t mode) {
    PATH(name, path);
    DWORD attributes = GetFileAttributesW(name);
    bool is_kept = attributes & FILE_ATTRIBUTE_READONLY && !(attributes & FILE_ATTRIBUTE_DIRECTORY);
    return attributes == INVALID_FILE_ATTRIBUTES || (mode & WRITE_ACCESS && is_kept) ? -EACCES : 0;
}

int64_t post_os_chmod(const post_object *path, int64_t mode) {
    PATH(name, path);
    DWORD attributes = GetFileAttributesW(name), flag = FILE_ATTRIBUTE_READONLY;
    return outcome(
        attributes != INVALID_FILE_ATTRIBUTES &&
        SetFileAttributesW(name, mode & _S_IWRITE ? attributes & ~flag : attributes | flag));
}

int64_t post_os_set_times(const post_object *path, const post_object *times) {
    FILETIME both[2];
    for (int which = 0; which < 2; which++) {
        GetSystemTimeAsFileTime(&both[which]);
        if (times != NULL) {
            const int64_t *field = (const int64_t *)(const void *)post_item_data(times) + 2 * which;
            uint64_t ticks = (uint64_t)field[0] * TICKS_A_SECOND + (uint64_t)field[1] / 100 +
                             POST_TICKS_BEFORE_1970;
            both[which] = (FILETIME){(DWORD)ticks, (DWORD)(ticks >> 32)};
        }
    }
    PATH(name, path);
    HANDLE file = open_existing(name, FILE_WRITE_ATTRIBUTES, true);
    if (file == INVALID_HANDLE_VALUE) {
        return post_failure();
    }
    int64_t result = outcome(SetFileTime(file, NULL, &both[0], &both[1]));
    CloseHandle(file);
    return result;
}

int64_t post_os_truncate(const post_object *path, int64_t size) {
    int descriptor = post_descriptor_open((const char *)post_bytes_data(path), O_RDWR, 0);
    if (descriptor < 0) {
        return -errno;
    }
    int64_t result = post_outcome(post_descriptor_truncate(descriptor, size));
    post_descriptor_close(descriptor);
    return result;
}

int64_t post_os_mkdir(const post_object *path, int64_t mode) {
    PATH(name, path);
    if (mode != 0700) {
        return outcome(CreateDirectoryW(name, NULL));
    }
    /* This one mode means something: only the owner, the system and administrators may enter. */
    SECURITY_ATTRIBUTES rights = {.nLength = sizeof rights};
    if (!ConvertStringSecurityDescriptorToSecurityDescriptorW(
            L"D:P(A;OICI;FA;;;SY)(A;OICI;FA;;;BA)(A;OICI;FA;;;OW)", SDDL_REVISION_1,
            &rights.lpSecurityDescriptor, NULL)) {
        return post_failure();
    }
    int64_t result = outcome(CreateDirectoryW(name, &rights));
    LocalFree(rights.lpSecurityDescriptor);
    return result;
}

int64_t post_os_rmdir(const post_object *path) {
    PATH(name, path);
    return outcome(RemoveDirectoryW(name));
}

int64_t post_os_chdir(const post_object *path) {
    PATH(name, path);
    return outcome(SetCurrentDirectoryW(name));
}

int64_t post_os_unlink(const post_object *path) {
    PATH(name, path);
    DWORD attributes = GetFileAttributesW(name);
    DWORD link = FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_REPARSE_POINT;
    bool links_to_folder = attributes != INVALID_FILE_ATTRIBUTES && (attributes & link) == link;
    return outcome(links_to_folder ? RemoveDirectoryW(name) : DeleteFileW(name));
}

static int64_t move(const post_object *from, const post_object *to, DWORD flags) {
    PATH(source, from);
    PATH(target, to);
    return outcome(MoveFileExW(source, target, flags));
}

int64_t post_os_rename(const post_object *from, const post_object *to) { return move(from, to, 0); }

int64_t post_os_replace(const post_object *from, const post_object *to) {
    return move(from, to, MOVEFILE_REPLACE_EXISTING);
}

int64_t post_os_link(const post_object *target, const post_object *path) {
    PATH(existing, target);
    PATH(name, path);
    return outcome(CreateHardLinkW(name, existing, NULL));
}

post_object *post_os_getcwd(void) {
    wchar_t path[LONGEST_PATH];
    return GetCurrentDirectoryW(LONGEST_PATH, path) == 0 ? no_text() : post_str_from_wide(path);
}

post_object *post_os_full_path(const post_object *path) {
    PATH(name, path);
    wchar_t full[LONGEST_PATH];
    DWORD length = GetFullPathNameW(name, LONGEST_PATH, full, NULL);
    return length == 0 || length >= LONGEST_PATH ? no_text() : post_str_from_wide(full);
}

post_object *post_os_final_path(const post_object *path) {
    PATH(name, path);
    HANDLE file = open_existing(name, 0, true);
    if (file == INVALID_HANDLE_VALUE) {
        return no_text();
    }
    wchar_t final[LONGEST_PATH];
    DWORD length = GetFinalPathNameByHandleW(file, final, LONGEST_PATH, VOLUME_NAME_DOS);
    post_object *text =
        length == 0 || length >= LONGEST_PATH ? no_text() : post_str_from_wide(final);
    CloseHandle(file);
    return text;
}

post_object *post_os_list(const post_object *path) {
    const char *folder = (const char *)post_bytes_data(path);
    size_t size = strlen(folder);
    post_writer names;
    post_writer_start(&names);
    post_writer_text(&names, folder);
    post_writer_text(&names, size == 0 ? "" : strchr("\\/:", folder[size - 1]) ? "*.*" : "\\*.*");
    post_writer_byte(&names, 0);
    POST_WIDE(pattern, (const char *)names.data);
    names.size = 0;

    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(pattern, &entry);
    for (bool has_entry = search != INVALID_HANDLE_VALUE; has_entry;) {
        if (wcscmp(entry.cFileName, L".") != 0 && wcscmp(entry.cFileName, L"..") != 0) {
            char name[3 * MAX_PATH];
            post_writer_add(&names, name,
                            post_from_wide(name, entry.cFileName, wcslen(entry.cFileName)));
            post_writer_byte(&names, '/');
        }
        has_entry = FindNextFileW(search, &entry);
    }
    DWORD ending = search == INVALID_HANDLE_VALUE ? ERROR_FILE_NOT_FOUND : ERROR_NO_MORE_FILES;
    post_object *list = GetLastError() == ending
                            ? post_str_from_utf8((const char *)names.data, names.size)
                            : no_text();
    if (search != INVALID_HANDLE_VALUE) {
        FindClose(search);
    }
    post_writer_discard(&names);
    return list;
}

int64_t post_os_create(const post_object *path, int64_t mode, bool exclusive) {
    int flags = O_WRONLY | O_CREAT | (exclusive ? O_EXCL : 0);
    int descriptor = post_descriptor_open((const char *)post_bytes_data(path), flags, (int)mode);
    return post_outcome(descriptor < 0 ? descriptor : post_descriptor_close(descriptor));
}

int64_t post_os_read(int64_t descriptor, post_object *bytes, int64_t size) {
    return post_outcome(
        post_descriptor_read(narrowed(descriptor), post_bytes_data(bytes), (size_t)size));
}

int64_t post_os_write(int64_t descriptor, const post_object *bytes, int64_t size) {
    return post_outcome(
        post_descriptor_write(narrowed(descriptor), post_bytes_data(bytes), (size_t)size));
}

int64_t post_os_sync(int64_t descriptor) {
    return post_outcome(post_descriptor_check(narrowed(descriptor)) < 0 ? -1
                                                                        : _commit((int)descriptor));
}

bool post_os_is_terminal(int64_t descriptor) {
    return post_descriptor_is_terminal(narrowed(descriptor));
}

int64_t post_os_random(post_object *bytes) {
    for (int64_t done = 0, size = post_bytes_size(bytes), count; done < size; done += count) {
        if ((count = post_platform_random(post_bytes_data(bytes) + done, (size_t)(size - done))) <
            0) {
            return -errno;
        }
    }
    return 0;
}

post_object *post_os_variable(int64_t index) {
    wchar_t *block = GetEnvironmentStringsW(), *entry = block;
    /* A name that starts with `=` is the system's note of a drive's working folder. */
    while (entry != NULL && *entry != 0 && (*entry == '=' || index-- > 0)) {
        entry += wcslen(entry) + 1;
    }
    post_object *variable = entry == NULL || *entry == 0 ? NULL : post_str_from_wide(entry);
    FreeEnvironmentStringsW(block);
    return variable;
}

int64_t post_os_set_variable(const post_object *name, const post_object *value) {
    PATH(key, name);
    POST_WIDE(text, value == NULL ? "" : (const char *)post_bytes_data(value));
    return *key == 0 ? -EINVAL : -_wputenv_s(key, text);
}

int64_t post_os_process_id(void) { return GetCurrentProcessId(); }

int64_t post_os_parent_id(void) {
    HANDLE all = CreateToolhelp32Snapshot(TH32CS_SNAPPROCESS, 0);
    PROCESSENTRY32W process = {.dwSize = sizeof process};
    BOOL is_there = Process32FirstW(all, &process);
    while (is_there && process.th32ProcessID != GetCurrentProcessId()) {
        is_there = Process32NextW(all, &process);
    }
    CloseHandle(all);
    return is_there ? process.th32ParentProcessID : 0;
}

int64_t post_os_umask(int64_t mask) { return _umask((int)mask); }

int64_t post_os_cpu_count(void) { return GetActiveProcessorCount(ALL_PROCESSOR_GROUPS); }

void post_os_exit(int64_t status) { _exit((int)status); }
