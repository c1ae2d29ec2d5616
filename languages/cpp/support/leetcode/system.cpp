#include <pthread.h>
#include <time.h>

#include "convert.h"

namespace leetcode {

double cpuMs() {
    timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return now.tv_sec * 1e3 + now.tv_nsec / 1e6;
}

void onDeepStack(void (*work)()) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, 256 << 20);
    pthread_attr_setguardsize(&attributes, 1 << 20);
    pthread_t thread;
    const auto run = [](void* given) -> void* {
        (*static_cast<void (**)()>(given))();
        return nullptr;
    };
    if (pthread_create(&thread, &attributes, run, &work) != 0) throw std::runtime_error("no thread could be started");
    pthread_join(thread, nullptr);
}

}  // namespace leetcode
