/*
 * A switch that holds every packet for a millisecond: `delay NAMESPACE...`. Not every kernel has netem. Each namespace
 * has a tap called eth1, whose hardware address ends in its place in the list.
 */
#define _GNU_SOURCE
#include <fcntl.h>
#include <linux/if.h>
#include <linux/if_tun.h>
#include <poll.h>
#include <sched.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <time.h>
#include <unistd.h>

enum { MOST_PORTS = 64, HELD = 8192, DELAY_NS = 1000000 };

static struct packet {
  long due, size;
  int from;
  unsigned char bytes[1600];
} held[HELD];

static long now(void) {
  struct timespec t;
  clock_gettime(CLOCK_MONOTONIC, &t);
  return t.tv_sec * 1000000000L + t.tv_nsec;
}

int main(int argc, char **argv) {
  struct pollfd ports[MOST_PORTS];
  int count = argc - 1;
  for (int i = 0; i < count && i < MOST_PORTS; i++) {
    char path[256];
    snprintf(path, sizeof path, "/run/netns/%s", argv[i + 1]);
    if (setns(open(path, O_RDONLY), CLONE_NEWNET) < 0) return perror(path), 1;
    ports[i] = (struct pollfd){open("/dev/net/tun", O_RDWR | O_NONBLOCK), POLLIN, 0};
    struct ifreq tap = {.ifr_name = "eth1", .ifr_flags = IFF_TAP | IFF_NO_PI};
    if (ioctl(ports[i].fd, TUNSETIFF, &tap) < 0) return perror("tap"), 1;
  }
  prctl(PR_SET_PDEATHSIG, 9);
  puts("ready"), fflush(stdout);
  for (size_t first = 0, end = 0; count <= MOST_PORTS;) {
    for (struct packet *p; first < end && (p = &held[first % HELD])->due <= now(); first++)
      for (int to = 0; to < count; to++)
        if (to != p->from && (p->bytes[0] & 1 || p->bytes[5] == to) && write(ports[to].fd, p->bytes, p->size) < 0) continue;
    long left = first < end ? held[first % HELD].due - now() : DELAY_NS * 100;
    ppoll(ports, count, &(struct timespec){0, left > 0 ? left : 0}, NULL);
    for (int from = 0; from < count; from++) {
      for (struct packet *p; ports[from].revents && end - first < HELD; end++) {
        p = &held[end % HELD];
        if ((p->size = read(ports[from].fd, p->bytes, sizeof p->bytes)) <= 0) break;
        p->due = now() + DELAY_NS, p->from = from;
      }
    }
  }
  return 1;
}
