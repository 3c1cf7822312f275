/* What the addon's files share. It holds only what JavaScript cannot do; every decision is made in TypeScript. */
#pragma once
#define NAPI_VERSION 8

#include "bytes.h"

#include <node_api.h>

/* Of these functions, and of the plan and the block that they share with TypeScript. */
enum { INTERFACE_VERSION = 3 };

typedef struct watcher watcher;

/* One for each environment, so for each worker thread. */
typedef struct {
  /* JavaScript can name only these descriptors, and they close with the environment. */
  channels channels;
  watcher *watcher;
  /* Where runners receive what they fold, and align what they send. It holds nothing from one run to the next. */
  uint8_t *staging;
  struct background *backgrounds;
  struct mapping *mappings;
} state;

/* A call from JavaScript. After the first bad argument `failed` is set and an exception is pending. */
typedef struct {
  napi_env env;
  state *state;
  napi_value argv[7];
  bool failed;
} call;

#define EXPORTED(name) napi_value name(napi_env env, napi_callback_info info)

/* arguments.c */
void begin_call(call *c, napi_env env, napi_callback_info info, size_t count);
void refuse(call *c, const char *why);
size_t size_argument(call *c, int index);
channel *channel_argument(call *c, int index);
int descriptor_argument(call *c, int index);
void text_argument(call *c, int index, char *text, size_t capacity);
/* False, with no exception, for anything but a typed array. */
bool array_bytes(napi_env env, napi_value value, uint8_t **bytes, size_t *size);
/* The same, which gives its napi_typedarray_type, or -1. */
int array_kind(napi_env env, napi_value value, uint8_t **bytes, size_t *size, size_t *elements);
/* `length` bytes of a typed array, from the byte offset that the next argument gives. */
uint8_t *bytes_argument(call *c, int index, size_t length);
/* A system call's result, or minus errno. */
napi_value outcome(call *c, int64_t result);

/* addon.c */
/* Takes over a new descriptor; passes -1 and errno on. */
int adopt(state *s, int fd);
void disown(state *s, channel *c);
/* Closes a descriptor that could not be set up, keeps errno, and returns -1. */
int discard(int fd);

/* watcher.c */
EXPORTED(js_start_watcher);
EXPORTED(js_watch);
EXPORTED(js_poll);

/* sockets.c */
EXPORTED(js_listen);
EXPORTED(js_accept);
EXPORTED(js_connect);
EXPORTED(js_socket_error);
EXPORTED(js_address);
EXPORTED(js_keep_alive);
EXPORTED(js_send);
EXPORTED(js_receive);

/* folds.c */
EXPORTED(js_fold);
EXPORTED(js_divide);
EXPORTED(js_convert);

/* memory.c */
void unmap_memory(channel *c);
EXPORTED(js_create_memory);
EXPORTED(js_open_memory);
EXPORTED(js_attach_memory);
EXPORTED(js_memory_ready);

/* arrays.c */
EXPORTED(js_map_memory);
EXPORTED(js_pin_memory);
EXPORTED(js_count_mappings);
/* The mapping that holds these bytes, if one does. It stays until it is released. */
struct mapping *retain_mapping(state *s, const uint8_t *bytes, size_t size);
void release_mapping(struct mapping *m);
void forget_mappings(state *s);

/* handover.c */
EXPORTED(js_hand_over);
EXPORTED(js_collect);
EXPORTED(js_look);
/* Stop a runner's thread, or all of them, and drop their jobs. */
void end_background(napi_env env, void *runner);
void end_backgrounds(napi_env env, state *s);

/* runs.c */
EXPORTED(js_create_runner);
EXPORTED(js_traffic);
EXPORTED(js_backlog);
EXPORTED(js_now);
