/* Flyball's protocol for reflective memory, in plain C. docs/reflective-memory.md has the layout.
 * Nothing here blocks, but for the functions named rest. Nothing that is read from the memory is trusted. */
#pragma once

#include "fb-rfm-memory.h"

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "The layout is little-endian, and this code swaps no bytes"
#endif

#define FB_RFM_MAGIC "FLYB-RFM"
#define FB_RFM_VERSION 1
#define FB_RFM_MAX_NODES 32
#define FB_RFM_MIN_SLOTS 2
#define FB_RFM_MAX_SLOTS 64
#define FB_RFM_MAX_VALUES 1024
#define FB_RFM_TICK_NS 1000000

typedef enum
{
  FB_RFM_OK,
  FB_RFM_ERROR_SYSTEM, /* errno says more */
  FB_RFM_ERROR_UNPREPARED,
  FB_RFM_ERROR_FOREIGN,
  FB_RFM_ERROR_VERSION,
  FB_RFM_ERROR_DAMAGED,
  FB_RFM_ERROR_SMALL,
  FB_RFM_ERROR_NO_SUCH_NODE,
  FB_RFM_ERROR_TAKEN,
  FB_RFM_ERROR_GONE,
  FB_RFM_ERROR_CHANGED,
} FbRfmError;

const char *fb_rfm_error_text (FbRfmError error);

/* A clock that never goes back. */
int64_t fb_rfm_now_ns (void);

/* ---- The layout ---- */

typedef struct
{
  uint32_t nodes, slots, values;
} FbRfmLayout;

/* Offsets in a node's block. */
enum
{
  FB_RFM_SEND = 0,
  FB_RFM_REPLY = 1,
  FB_RFM_STATE = 2,
  FB_RFM_BELL = 4,
  FB_RFM_ECHO = 8,
  FB_RFM_PARAMETERS = 64,
};

typedef enum
{
  FB_RFM_TO_NODE,
  FB_RFM_TO_MANAGER,
} FbRfmDirection;

/* What a slot or a parameter area holds. Only @count values are in the memory. */
typedef struct
{
  uint32_t checksum;
  uint32_t count;
  uint64_t sequence;
  int64_t time_us;
  uint32_t command; /* 0 in a slot */
  uint32_t unused;
  double values[FB_RFM_MAX_VALUES]; /* NaN where nothing is mapped */
} FbRfmRecord;

size_t fb_rfm_layout_size (const FbRfmLayout *self);
size_t fb_rfm_layout_record_size (const FbRfmLayout *self);
/* Nodes count from 1. */
size_t fb_rfm_layout_block (const FbRfmLayout *self, unsigned node);
size_t fb_rfm_layout_ring (const FbRfmLayout *self, unsigned node, FbRfmDirection direction);

FbRfmError fb_rfm_layout_read (FbRfmLayout *self, FbRfmMemory *memory);
/* Whether the header still states this layout, and the memory is sound. */
FbRfmError fb_rfm_layout_verify (const FbRfmLayout *self, FbRfmMemory *memory);
/* [manager] Whether the memory is ours to write: it has our magic number and version, or nothing but zeros.
 */
FbRfmError fb_rfm_may_prepare (FbRfmMemory *memory);
/* [manager] Leaves a memory with this layout as it is. Any other is cleared and laid out, if it may be. */
FbRfmError fb_rfm_layout_prepare (const FbRfmLayout *self, FbRfmMemory *memory);
/* [manager] Writes the header alone. */
void fb_rfm_layout_write (const FbRfmLayout *self, FbRfmMemory *memory);

/* Fills in the checksum. The count must fit the layout. */
void fb_rfm_record_write (FbRfmRecord *self, FbRfmMemory *memory, size_t offset);
/* Returns false if the count or the checksum is wrong. All but the values is read even then. */
bool fb_rfm_record_read (FbRfmRecord *self, FbRfmMemory *memory, size_t offset, const FbRfmLayout *layout);

static inline uint8_t
fb_rfm_get_byte (FbRfmMemory *memory, size_t offset)
{
  uint8_t byte;

  memory->read (memory, offset, &byte, 1);
  return byte;
}

static inline void
fb_rfm_put_byte (FbRfmMemory *memory, size_t offset, uint8_t byte)
{
  memory->write (memory, offset, &byte, 1);
}

/* ---- A mapped file as the memory ----
 * A @name with no slash is POSIX shared memory; else it is the path of a file or a character device. On one
 * computer, a second manager or a second node of one number is refused. The first use installs a handler of
 * SIGBUS, so that a file that is cut short only makes the memory unsound. */

/* Prepares it. A shared memory is created if need be, but a path must be there. */
FbRfmError fb_rfm_map_for_manager (const char *name, const FbRfmLayout *layout, FbRfmMemory **memory);
FbRfmError fb_rfm_map_for_node (const char *name, unsigned node, FbRfmLayout *layout, FbRfmMemory **memory);

/* ---- Rings ---- */

/* One end of a ring. */
typedef struct
{
  FbRfmMemory *memory;
  FbRfmLayout layout;
  size_t offset;
  uint64_t next;    /* the sequence number to write, or to expect; 0 if a reader has none yet */
  uint64_t refused; /* sets that found the ring full */
  uint64_t damaged; /* slots that failed their checksum */
  uint64_t missed;  /* gaps in the sequence numbers */
} FbRfmRing;

/* Goes on after the newest slot that an earlier writer left. */
void fb_rfm_ring_open_writer (FbRfmRing *self, FbRfmMemory *memory, const FbRfmLayout *layout, unsigned node,
                              FbRfmDirection direction);
/* Drops the slots that are waiting, since they may be of any age. */
void fb_rfm_ring_open_reader (FbRfmRing *self, FbRfmMemory *memory, const FbRfmLayout *layout, unsigned node,
                              FbRfmDirection direction);
/* Sends the time, count and values of @record. Returns false, and writes nothing, if the ring is full. */
bool fb_rfm_ring_put (FbRfmRing *self, FbRfmRecord *record);
/* Takes the oldest sound slot. Returns false if there is none. */
bool fb_rfm_ring_take (FbRfmRing *self, FbRfmRecord *record);

/* ---- Commands ---- */

enum
{
  FB_RFM_INITIALISE = 1,
  FB_RFM_LOAD_PARAMETERS,
  FB_RFM_START,
  FB_RFM_PAUSE,
  FB_RFM_RESUME,
  FB_RFM_STOP,
  FB_RFM_FIRST_OWN, /* from here to 255 are the user's */
};

/* What a node says of itself, so that the manager can tell what it lacks after either has restarted. */
typedef enum
{
  FB_RFM_ABSENT,
  FB_RFM_NEW,
  FB_RFM_READY,
  FB_RFM_RUNNING,
  FB_RFM_PAUSED,
  FB_RFM_STOPPED,
} FbRfmState;

typedef enum
{
  FB_RFM_WAIT_INTERRUPT = 1, /* the sender spins, and the receiver is interrupted */
  FB_RFM_WAIT_TIMERS,        /* both poll on a 1 ms timer */
  FB_RFM_WAIT_MIXED,         /* the sender spins, and the receiver polls */
  FB_RFM_WAIT_SPIN,          /* both spin */
} FbRfmWait;

typedef enum
{
  FB_RFM_PENDING,
  FB_RFM_RECEIVED,
  FB_RFM_GARBLED,
  FB_RFM_LOST,
} FbRfmOutcome;

/* The manager's end of one node's commands. */
typedef struct
{
  FbRfmMemory *memory;
  size_t block;
  uint32_t sequence;
  uint8_t command; /* the one under way, or 0 */
  bool saw_late;
  int64_t sent_ns;
  uint64_t late; /* replies that came after their command was given up */
} FbRfmSender;

void fb_rfm_sender_open (FbRfmSender *self, FbRfmMemory *memory, const FbRfmLayout *layout, unsigned node);
/* Sends the command, time, count and values of @record. None may be under way. */
void fb_rfm_sender_post (FbRfmSender *self, FbRfmRecord *record);
/* Looks once for the reply. Anything but FB_RFM_PENDING ends the command. */
FbRfmOutcome fb_rfm_sender_poll (FbRfmSender *self, int64_t limit_ns);
/* Passes the time between two looks. */
void fb_rfm_sender_rest (FbRfmWait wait);
FbRfmState fb_rfm_sender_get_state (const FbRfmSender *self);

/* A node's end of its commands. */
typedef struct
{
  FbRfmMemory *memory;
  FbRfmLayout layout;
  size_t block;
  FbRfmState state; /* follows the commands; the node may change it too */
  uint32_t obeyed;  /* the sequence number of the last */
  uint64_t garbled;
} FbRfmReceiver;

void fb_rfm_receiver_open (FbRfmReceiver *self, FbRfmMemory *memory, const FbRfmLayout *layout, unsigned node,
                           FbRfmState state);
/* Looks once, and replies. Returns true if @record now has a command to obey. */
bool fb_rfm_receiver_poll (FbRfmReceiver *self, FbRfmRecord *record);
/* Passes the time between two looks. To be interrupted, it waits for @timeout_ns at most. */
void fb_rfm_receiver_rest (FbRfmReceiver *self, FbRfmWait wait, int64_t timeout_ns);
