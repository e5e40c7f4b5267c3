/* An executable starts with the lock, since an extension's constructors may need it. Libraries
 * leave this file out. */
#include "threads.h"

__attribute__((constructor)) static void take_lock(void) { post_lock_adopt(); }
