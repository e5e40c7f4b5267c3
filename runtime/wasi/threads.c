/* Locks and thread data for a system with one thread. */
#include <errno.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdlib.h>
#include <time.h>

#pragma GCC diagnostic ignored "-Wunused-parameter"

int pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *),
                   void *argument) {
    return EAGAIN;
}
int pthread_join(pthread_t thread, void **result) { return ESRCH; }
int pthread_once(pthread_once_t *once, void (*run)(void)) {
    if ((*once)++ == 0) {
        run();
    }
    *once = 1;
    return 0;
}
void pthread_exit(void *result) { exit(0); }
int pthread_attr_init(pthread_attr_t *attributes) { return 0; }
int pthread_attr_destroy(pthread_attr_t *attributes) { return 0; }
int pthread_attr_setstacksize(pthread_attr_t *attributes, size_t size) { return 0; }
int pthread_attr_setdetachstate(pthread_attr_t *attributes, int state) { return 0; }
int pthread_mutex_init(pthread_mutex_t *mutex, const pthread_mutexattr_t *attributes) { return 0; }
int pthread_mutex_destroy(pthread_mutex_t *mutex) { return 0; }
int pthread_mutex_lock(pthread_mutex_t *mutex) { return 0; }
int pthread_mutex_trylock(pthread_mutex_t *mutex) { return 0; }
int pthread_mutex_unlock(pthread_mutex_t *mutex) { return 0; }

enum { KEYS = 128 };
static struct {
    int is_taken;
    const void *value;
} keys[KEYS];

__attribute__((weak)) pthread_t pthread_self(void) { return (pthread_t)keys; }

int pthread_key_create(pthread_key_t *key, void (*destroy)(void *)) {
    for (*key = 0; *key < KEYS; ++*key) {
        if (!keys[*key].is_taken) {
            keys[*key].is_taken = 1;
            return pthread_setspecific(*key, NULL);
        }
    }
    return EAGAIN;
}
int pthread_key_delete(pthread_key_t key) { return keys[key].is_taken = 0; }
void *pthread_getspecific(pthread_key_t key) { return (void *)keys[key].value; }
int pthread_setspecific(pthread_key_t key, const void *value) {
    keys[key].value = value;
    return 0;
}

int sem_init(sem_t *semaphore, int is_shared, unsigned count) {
    semaphore->__val[0] = (int)count;
    return 0;
}
int sem_destroy(sem_t *semaphore) { return 0; }
int sem_post(sem_t *semaphore) {
    semaphore->__val[0]++;
    return 0;
}

/* Nothing else can post, so a wait that does not end at once never would. */
static int take(sem_t *semaphore, int failure) {
    if (semaphore->__val[0] == 0) {
        errno = failure;
        return -1;
    }
    semaphore->__val[0]--;
    return 0;
}
int sem_wait(sem_t *semaphore) { return take(semaphore, EDEADLK); }
int sem_trywait(sem_t *semaphore) { return take(semaphore, EAGAIN); }
int sem_timedwait(sem_t *semaphore, const struct timespec *deadline) {
    if (semaphore->__val[0] == 0) {
        clock_nanosleep(CLOCK_REALTIME, TIMER_ABSTIME, deadline, NULL);
    }
    return take(semaphore, ETIMEDOUT);
}
