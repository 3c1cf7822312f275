/*
 * Linked into a build of the addon, with --wrap for each function below, so that a test can make any one of them fail.
 * It adds `failAt(n)` to the addon: the nth call from now fails. That returns the name of the last one that did.
 */
#undef napi_register_module_v1
#include <errno.h>
#include <node_api.h>
#include <stdatomic.h>
#include <stdint.h>

static atomic_int countdown;
static const char *_Atomic failed = "";

/* None takes more than six arguments, or any that is not passed as an integer. */
#define WRAP(name, failure)                                                                    \
  intptr_t __real_##name(intptr_t, intptr_t, intptr_t, intptr_t, intptr_t, intptr_t);          \
  intptr_t __wrap_##name(intptr_t a, intptr_t b, intptr_t c, intptr_t d, intptr_t e, intptr_t f) { \
    if (--countdown != 0) return __real_##name(a, b, c, d, e, f);                              \
    failed = #name; errno = ENOMEM;                                                            \
    return failure;                                                                            \
  }

WRAP(syscall, -1)
WRAP(open, -1)
WRAP(fchmod, -1)
WRAP(ftruncate, -1)
WRAP(fallocate, -1)
WRAP(fcntl, -1)
WRAP(fstat, -1)
WRAP(mmap, -1)
WRAP(socketpair, -1)
WRAP(pthread_create, EAGAIN)
WRAP(malloc, 0)
WRAP(calloc, 0)
WRAP(aligned_alloc, 0)

static napi_value fail_at(napi_env env, napi_callback_info info) {
  napi_value value;
  int32_t n = 0;
  napi_get_cb_info(env, info, &(size_t){1}, &value, NULL, NULL);
  napi_get_value_int32(env, value, &n);
  napi_create_string_utf8(env, atomic_exchange(&failed, ""), NAPI_AUTO_LENGTH, &value);
  countdown = n;
  return value;
}

napi_value real_init(napi_env env, napi_value exports);

__attribute__((visibility("default"))) napi_value napi_register_module_v1(napi_env env, napi_value exports) {
  napi_value function;
  napi_create_function(env, "failAt", NAPI_AUTO_LENGTH, fail_at, NULL, &function);
  napi_set_named_property(env, exports, "failAt", function);
  return real_init(env, exports);
}
