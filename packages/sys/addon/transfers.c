/* Bytes in and out of a channel, whichever way they travel. */
#include "bytes.h"

#include <sys/socket.h>

#ifndef MSG_NOSIGNAL
#define MSG_NOSIGNAL 0
#endif

static ssize_t fail(int error) {
  errno = error;
  return -1;
}

ssize_t socket_send(int fd, struct iovec *parts, int count) {
  struct msghdr message = {.msg_iov = parts, .msg_iovlen = count};
  ssize_t sent;
  do sent = sendmsg(fd, &message, MSG_NOSIGNAL);
  while (sent < 0 && errno == EINTR);
  return sent;
}

ssize_t channel_send(channel *c, struct iovec *parts, int count, folder copy) {
  if (!c->outgoing) return socket_send(c->fd, parts, count);
  if (c->peer_gone) return fail(EPIPE);
  size_t taken = count > 0 ? shared_put(c, parts, count, copy) : 0;
  return taken > 0 ? (ssize_t)taken : fail(EAGAIN);
}

static ssize_t memory_receive(channel *c, struct iovec *parts, int count) {
  size_t got = 0;
  const uint8_t *bytes;
  for (int part = 0; part < count; part++) {
    for (size_t done = 0, size; done < parts[part].iov_len; done += size, got += size) {
      size = least(shared_peek(c, &bytes), parts[part].iov_len - done);
      if (size == 0) return got > 0 || c->peer_gone ? (ssize_t)got : fail(EAGAIN);
      memcpy((uint8_t *)parts[part].iov_base + done, bytes, size);
      shared_consume(c, size);
    }
  }
  return (ssize_t)got;
}

ssize_t channel_receive(channel *c, struct iovec *parts, int count) {
  if (c->incoming) return memory_receive(c, parts, count);
  if (c->failure) return fail(c->failure);
  struct msghdr message = {.msg_iov = parts, .msg_iovlen = count};
  ssize_t got;
  do got = count == 1 ? recv(c->fd, parts->iov_base, parts->iov_len, 0) : recvmsg(c->fd, &message, 0);
  while (got < 0 && errno == EINTR);
  if (got < 0 && errno != EAGAIN) c->failure = errno;
  return got;
}
