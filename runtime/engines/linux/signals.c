/* Signals that a program handles. They are only noted here: a poll calls its functions. */
#include "linux.h"

#include "post_interrupts.h"

#include <pthread.h>
#include <signal.h>
#include <sys/syscall.h>
#include <sys/time.h>

enum { MILLION = 1000000, MASK_BITS = 64 };

static volatile sig_atomic_t is_waiting[NSIG], wakeup_descriptor = -1;

static void note(int number) {
    is_waiting[number] = true;
    __atomic_fetch_or(&post_interrupt_is_pending, POST_SIGNALLED, __ATOMIC_RELAXED);
}

static volatile uint64_t main_mask;

static bool is_masked_by_main(int number) { return main_mask >> (number - 1) & 1; }

/* The main thread runs the handlers, so it is the one whose wait must end. */
static void receive(int number) {
    int code = errno;
    if (post_ignores_signals && !is_masked_by_main(number)) {
        syscall(SYS_tgkill, getpid(), getpid(), number);
    } else {
        note(number);
        uint8_t byte = (uint8_t)number;
        /* If it is full, the reader has enough to wake for. */
        (void)!(wakeup_descriptor >= 0 && write(wakeup_descriptor, &byte, 1));
    }
    errno = code;
}

int64_t post_linux_set_wakeup(int64_t descriptor) {
    int previous = wakeup_descriptor;
    wakeup_descriptor = (int)descriptor;
    return previous;
}

static sigset_t set_of(uint64_t bits) {
    sigset_t set;
    sigemptyset(&set);
    for (int number = 1; number < NSIG && number <= MASK_BITS; number++) {
        if (bits >> (number - 1) & 1) {
            sigaddset(&set, number);
        }
    }
    return set;
}

static uint64_t bits_of(const sigset_t *set) {
    uint64_t bits = 0;
    for (int number = 1; number < NSIG && number <= MASK_BITS; number++) {
        bits |= (uint64_t)(sigismember(set, number) == 1) << (number - 1);
    }
    return bits;
}

uint64_t post_linux_sigmask(int64_t how, uint64_t bits) {
    sigset_t wanted = set_of(bits), previous, now;
    pthread_sigmask((int)how, &wanted, &previous);
    if (!post_ignores_signals && pthread_sigmask(SIG_BLOCK, NULL, &now) == 0) {
        main_mask = bits_of(&now);
    }
    return bits_of(&previous);
}

uint64_t post_linux_sigpending(void) {
    sigset_t set;
    sigpending(&set);
    return bits_of(&set);
}

int64_t post_linux_sigwait(uint64_t bits) {
    sigset_t set = set_of(bits);
    return post_outcome(sigwaitinfo(&set, NULL));
}

int64_t post_linux_set_action(int64_t number, int64_t action) {
    struct sigaction wanted = {.sa_flags = SA_ONSTACK};
    wanted.sa_handler = action == POST_SIGNAL_NOTE     ? receive
                        : action == POST_SIGNAL_IGNORE ? SIG_IGN
                                                       : SIG_DFL;
    return post_outcome(sigaction((int)number, &wanted, NULL));
}

int64_t post_linux_action(int64_t number) {
    struct sigaction now;
    if (sigaction((int)number, NULL, &now) < 0 || now.sa_handler == SIG_DFL) {
        return POST_SIGNAL_DEFAULT;
    }
    return now.sa_handler == SIG_IGN ? POST_SIGNAL_IGNORE : POST_SIGNAL_NOTE;
}

/* The flag stays up while another is waiting, in case the first one's handler raises. */
int64_t post_linux_take_signal(void) {
    if (post_ignores_signals) {
        return 0;
    }
    __atomic_fetch_and(&post_interrupt_is_pending, ~POST_SIGNALLED, __ATOMIC_RELAXED);
    int taken = 0;
    for (int number = 1; number < NSIG; number++) {
        if (is_waiting[number] && taken != 0) {
            note(number);
        } else if (is_waiting[number]) {
            is_waiting[taken = number] = false;
        }
    }
    return taken;
}

int64_t post_linux_alarm(int64_t seconds) { return alarm((unsigned)seconds); }

static struct timeval span_of(int64_t microseconds) {
    return (struct timeval){.tv_sec = microseconds / MILLION, .tv_usec = microseconds % MILLION};
}

int64_t post_linux_setitimer(int64_t which, post_object *fields) {
    int64_t *field = fields_of(fields);
    struct itimerval old,
        wanted = {.it_value = span_of(field[0]), .it_interval = span_of(field[1])};
    if (setitimer((int)which, &wanted, &old) < 0) {
        return -errno;
    }
    field[0] = (int64_t)old.it_value.tv_sec * MILLION + old.it_value.tv_usec;
    field[1] = (int64_t)old.it_interval.tv_sec * MILLION + old.it_interval.tv_usec;
    return 0;
}

void post_linux_pause(void) {
    sigset_t all, mask;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, &mask);
    if (!post_is_interrupted()) {
        sigsuspend(&mask);
    }
    sigprocmask(SIG_SETMASK, &mask, NULL);
}
