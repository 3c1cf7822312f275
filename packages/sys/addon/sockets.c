/* Non-blocking TCP, one system call to a function. A failure comes back as minus errno. */
#include "addon.h"

#include <fcntl.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <stdio.h>
#include <sys/socket.h>

#ifndef TCP_KEEPIDLE
#define TCP_KEEPIDLE TCP_KEEPALIVE
#endif

/* So that a count of bytes always fits the 32-bit result. */
#define LARGEST_TRANSFER ((size_t)1 << 30)

static int set_option(int fd, int level, int name, int value) {
  return setsockopt(fd, level, name, &value, sizeof value);
}

static int configure(int fd) {
  if (fd < 0) return -1;
#ifndef SOCK_CLOEXEC
  if (fcntl(fd, F_SETFD, FD_CLOEXEC) < 0 || fcntl(fd, F_SETFL, O_NONBLOCK) < 0) return discard(fd);
#endif
#ifdef SO_NOSIGPIPE
  set_option(fd, SOL_SOCKET, SO_NOSIGPIPE, 1);
#endif
  set_option(fd, IPPROTO_TCP, TCP_NODELAY, 1);
  /* On diallers too: their ports, in use or in TIME_WAIT, then do not keep a listener from binding. */
  set_option(fd, SOL_SOCKET, SO_REUSEADDR, 1);
  return fd;
}

static int bind_and_listen(int fd, const struct addrinfo *address) {
  if (address->ai_family == AF_INET6) set_option(fd, IPPROTO_IPV6, IPV6_V6ONLY, 0);
  return bind(fd, address->ai_addr, address->ai_addrlen) < 0 ? -1 : listen(fd, 4096);
}

static int start_connecting(int fd, const struct addrinfo *address) {
  return connect(fd, address->ai_addr, address->ai_addrlen) < 0 && errno != EINPROGRESS && errno != EINTR ? -1 : 0;
}

/* The arguments are a numeric host and a port. */
static napi_value open_socket(napi_env env, napi_callback_info info, int (*start)(int, const struct addrinfo *)) {
  call c;
  char host[128], port[24];
  begin_call(&c, env, info, 2);
  text_argument(&c, 0, host, sizeof host);
  snprintf(port, sizeof port, "%zu", size_argument(&c, 1));
  if (c.failed) return NULL;

  struct addrinfo hints = {.ai_flags = AI_NUMERICHOST | AI_NUMERICSERV, .ai_socktype = SOCK_STREAM}, *address;
  if (getaddrinfo(host, port, &hints, &address) != 0) {
    errno = EINVAL;
    return outcome(&c, -1);
  }
#ifdef SOCK_CLOEXEC
  int fd = configure(socket(address->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0));
#else
  int fd = configure(socket(address->ai_family, SOCK_STREAM, 0));
#endif
  if (fd >= 0 && start(fd, address) < 0) fd = discard(fd);
  napi_value result = outcome(&c, adopt(c.state, fd));
  freeaddrinfo(address);
  return result;
}

EXPORTED(js_listen) { return open_socket(env, info, bind_and_listen); }

EXPORTED(js_connect) { return open_socket(env, info, start_connecting); }

EXPORTED(js_accept) {
  call c;
  begin_call(&c, env, info, 1);
  int server = descriptor_argument(&c, 0);
  if (c.failed) return NULL;
#ifdef SOCK_CLOEXEC
  int fd = accept4(server, NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC);
#else
  int fd = accept(server, NULL, NULL);
#endif
  return outcome(&c, adopt(c.state, configure(fd)));
}

EXPORTED(js_socket_error) {
  call c;
  begin_call(&c, env, info, 1);
  int fd = descriptor_argument(&c, 0), error;
  if (c.failed) return NULL;
  socklen_t size = sizeof error;
  if (getsockopt(fd, SOL_SOCKET, SO_ERROR, &error, &size) < 0) return outcome(&c, -1);
  errno = error;
  return outcome(&c, error ? -1 : 0);
}

/* "host port" of this end, or of the other if the second argument is 1; undefined once the connection has gone. */
EXPORTED(js_address) {
  call c;
  begin_call(&c, env, info, 2);
  int fd = descriptor_argument(&c, 0);
  bool remote = size_argument(&c, 1) == 1;
  if (c.failed) return NULL;
  struct sockaddr_storage storage;
  struct sockaddr *address = (struct sockaddr *)&storage;
  socklen_t size = sizeof storage;
  char host[128], port[8], text[sizeof host + sizeof port];
  if ((remote ? getpeername(fd, address, &size) : getsockname(fd, address, &size)) < 0 ||
      getnameinfo(address, size, host, sizeof host, port, sizeof port, NI_NUMERICHOST | NI_NUMERICSERV) != 0)
    return NULL;
  snprintf(text, sizeof text, "%s %s", host, port);
  napi_value result = NULL;
  napi_create_string_utf8(env, text, NAPI_AUTO_LENGTH, &result);
  return result;
}

EXPORTED(js_keep_alive) {
  call c;
  begin_call(&c, env, info, 4);
  int fd = descriptor_argument(&c, 0);
  int idle = (int)size_argument(&c, 1), interval = (int)size_argument(&c, 2), probes = (int)size_argument(&c, 3);
  if (c.failed) return NULL;
  bool failed = set_option(fd, IPPROTO_TCP, TCP_KEEPIDLE, idle) < 0 ||
                set_option(fd, IPPROTO_TCP, TCP_KEEPINTVL, interval) < 0 ||
                set_option(fd, IPPROTO_TCP, TCP_KEEPCNT, probes) < 0 || set_option(fd, SOL_SOCKET, SO_KEEPALIVE, 1) < 0;
  return outcome(&c, failed ? -1 : 0);
}

/* The arguments are a descriptor and two stretches of bytes, each an array, an offset and a length. */
static napi_value transfer(napi_env env, napi_callback_info info, bool sending) {
  call c;
  begin_call(&c, env, info, 7);
  channel *stream = channel_argument(&c, 0);
  struct iovec parts[2];
  int count = 0;
  for (int index = 1; index < 7; index += 3) {
    size_t length = size_argument(&c, index + 2);
    if (length == 0) continue;
    uint8_t *bytes = bytes_argument(&c, index, length);
    parts[count++] = (struct iovec){bytes, length < LARGEST_TRANSFER ? length : LARGEST_TRANSFER - 1};
    if (length >= LARGEST_TRANSFER) break;
  }
  if (c.failed) return NULL;
  return outcome(&c, sending ? channel_send(stream, parts, count, copy_plainly) : channel_receive(stream, parts, count));
}

EXPORTED(js_send) { return transfer(env, info, true); }

EXPORTED(js_receive) { return transfer(env, info, false); }
