/* What the addon's files share. It holds only what JavaScript cannot do; every decision is made in TypeScript. */
#pragma once
#define _GNU_SOURCE
#define NAPI_VERSION 8

#include <errno.h>
#include <node_api.h>
#include <poll.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct watcher watcher;

/* One for each environment, so for each worker thread. */
typedef struct {
  /* Indexed by descriptor. JavaScript can name only these, and they close with the environment. */
  bool *owned;
  size_t owned_size;
  watcher *watcher;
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
int descriptor_argument(call *c, int index);
void text_argument(call *c, int index, char *text, size_t capacity);
/* `length` bytes of a typed array, from the byte offset that the next argument gives. */
uint8_t *bytes_argument(call *c, int index, size_t length);
/* An Int32Array of (descriptor, events, ready) rows, and the count of rows after it. The caller frees the result. */
struct pollfd *table_argument(call *c, int index, size_t *count, int32_t **rows);
/* A system call's result, or minus errno. */
napi_value outcome(call *c, int64_t result);

/* addon.c */
bool owns(const state *s, size_t fd);
/* Takes over a new descriptor; passes -1 and errno on. */
int adopt(state *s, int fd);
/* Closes a descriptor that could not be set up, keeps errno, and returns -1. */
int discard(int fd);

/* watcher.c */
void watcher_release(watcher *w);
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

/* kernels.c */
EXPORTED(js_fold);
EXPORTED(js_divide);
void choose_kernels(void);

/* copies.c */
void copy_claiming(uint8_t *restrict into, const uint8_t *restrict from, size_t bytes);
void copy_streaming(uint8_t *restrict into, const uint8_t *restrict from, size_t bytes);

/* memory.c */
EXPORTED(js_create_memory);
EXPORTED(js_open_memory);
EXPORTED(js_map_memory);
EXPORTED(js_unmap_memory);
