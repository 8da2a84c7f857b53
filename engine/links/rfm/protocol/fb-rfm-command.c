#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif

#include "fb-rfm.h"

#include <sched.h>
#include <time.h>

int64_t
fb_rfm_now_ns (void)
{
  struct timespec now;

  clock_gettime (CLOCK_MONOTONIC, &now);
  return (int64_t) now.tv_sec * 1000000000 + now.tv_nsec;
}

/* Spinning yields, or a peer on the same core could not answer. */
static void
rest (bool spins)
{
  if (spins)
    sched_yield ();
  else
    nanosleep (&(struct timespec){ .tv_nsec = FB_RFM_TICK_NS }, NULL);
}

/* ---- The sender ---- */

static uint32_t
read_echo (const FbRfmSender *self)
{
  uint32_t echo;

  self->memory->read (self->memory, self->block + FB_RFM_ECHO, &echo, sizeof echo);
  return echo;
}

static void
raise_command (FbRfmSender *self)
{
  fb_rfm_put_byte (self->memory, self->block + FB_RFM_SEND, self->command);
  self->memory->signal (self->memory, self->block + FB_RFM_BELL);
}

static FbRfmOutcome
finish (FbRfmSender *self, FbRfmOutcome outcome)
{
  fb_rfm_put_byte (self->memory, self->block + FB_RFM_SEND, 0);
  fb_rfm_put_byte (self->memory, self->block + FB_RFM_REPLY, 0);
  self->command = 0;
  return outcome;
}

void
fb_rfm_sender_open (FbRfmSender *self, FbRfmMemory *memory, const FbRfmLayout *layout, unsigned node)
{
  FbRfmRecord last;

  *self = (FbRfmSender){ .memory = memory, .block = fb_rfm_layout_block (layout, node) };
  /* The numbers must not repeat an earlier manager's. If its last is gone, the clock makes that unlikely. */
  if (fb_rfm_record_read (&last, memory, self->block + FB_RFM_PARAMETERS, layout))
    self->sequence = last.sequence;
  else
    self->sequence = fb_rfm_now_ns () / 1000;
  finish (self, FB_RFM_LOST);
}

void
fb_rfm_sender_post (FbRfmSender *self, FbRfmRecord *record)
{
  uint32_t echo = read_echo (self);

  if (fb_rfm_get_byte (self->memory, self->block + FB_RFM_REPLY) != 0)
    self->late++;
  finish (self, FB_RFM_LOST);
  do
    self->sequence++;
  while (self->sequence == 0 || self->sequence == echo);

  self->command = record->command;
  self->saw_late = false;
  self->sent_ns = fb_rfm_now_ns ();
  record->sequence = self->sequence;
  fb_rfm_record_write (record, self->memory, self->block + FB_RFM_PARAMETERS);
  raise_command (self);
}

FbRfmOutcome
fb_rfm_sender_poll (FbRfmSender *self, int64_t limit_ns)
{
  /* The clock comes first, so that a sender that was itself held up still takes the reply. */
  bool is_overdue = fb_rfm_now_ns () - self->sent_ns > limit_ns;

  if (read_echo (self) == self->sequence)
    {
      /* Until the send byte is cleared, the reply byte may still be an earlier command's. */
      uint8_t send = fb_rfm_get_byte (self->memory, self->block + FB_RFM_SEND);
      uint8_t reply = fb_rfm_get_byte (self->memory, self->block + FB_RFM_REPLY);

      if (send == 0 && reply != 0)
        return finish (self, reply == self->command ? FB_RFM_RECEIVED : FB_RFM_GARBLED);
    }
  else
    {
      uint8_t send = fb_rfm_get_byte (self->memory, self->block + FB_RFM_SEND);
      uint8_t reply = fb_rfm_get_byte (self->memory, self->block + FB_RFM_REPLY);
      bool is_unanswered = read_echo (self) != self->sequence;

      /* A late reply is left where it is: to clear it could wipe the true one. */
      if (is_unanswered && reply != 0 && !self->saw_late)
        {
          self->saw_late = true;
          self->late++;
        }
      /* A node that answered late, or has just started, cleared the byte without taking this command. */
      if (is_unanswered && send == 0 && !is_overdue)
        raise_command (self);
    }
  return is_overdue ? finish (self, FB_RFM_LOST) : FB_RFM_PENDING;
}

void
fb_rfm_sender_rest (FbRfmWait wait)
{
  rest (wait != FB_RFM_WAIT_TIMERS);
}

FbRfmState
fb_rfm_sender_get_state (const FbRfmSender *self)
{
  uint8_t state = fb_rfm_get_byte (self->memory, self->block + FB_RFM_STATE);

  return state <= FB_RFM_STOPPED ? state : FB_RFM_ABSENT;
}

/* ---- The receiver ---- */

static void
publish_state (FbRfmReceiver *self)
{
  if (fb_rfm_get_byte (self->memory, self->block + FB_RFM_STATE) != self->state)
    fb_rfm_put_byte (self->memory, self->block + FB_RFM_STATE, self->state);
}

static FbRfmState
state_after (FbRfmState state, unsigned command)
{
  /* A new node stays so until it is initialised, whatever else it is told. */
  if (state == FB_RFM_NEW && command != FB_RFM_INITIALISE)
    return state;
  switch (command)
    {
    case FB_RFM_INITIALISE:
      return FB_RFM_READY;
    case FB_RFM_START:
    case FB_RFM_RESUME:
      return FB_RFM_RUNNING;
    case FB_RFM_PAUSE:
      return state == FB_RFM_RUNNING ? FB_RFM_PAUSED : state;
    case FB_RFM_STOP:
      return FB_RFM_STOPPED;
    default:
      return state;
    }
}

void
fb_rfm_receiver_open (FbRfmReceiver *self, FbRfmMemory *memory, const FbRfmLayout *layout, unsigned node,
                      FbRfmState state)
{
  *self = (FbRfmReceiver){
    .memory = memory, .layout = *layout, .block = fb_rfm_layout_block (layout, node), .state = state
  };
  publish_state (self);
  /* A dead manager's command must not be obeyed. A live one raises it again. */
  fb_rfm_put_byte (memory, self->block + FB_RFM_SEND, 0);
}

bool
fb_rfm_receiver_poll (FbRfmReceiver *self, FbRfmRecord *record)
{
  uint8_t command = fb_rfm_get_byte (self->memory, self->block + FB_RFM_SEND), reply = command;
  uint32_t sequence;
  bool is_sound, is_fresh;

  publish_state (self);
  if (command == 0)
    return false;
  is_sound = fb_rfm_record_read (record, self->memory, self->block + FB_RFM_PARAMETERS, &self->layout);
  if (fb_rfm_get_byte (self->memory, self->block + FB_RFM_SEND) != command)
    return false; /* the manager has given it up */

  sequence = record->sequence;
  if (!is_sound || record->command != command)
    {
      /* A bad byte is copied as it came. For bad parameters the reply must be made to differ. */
      reply = is_sound ? command : command % 255 + 1;
      is_sound = false;
      self->garbled++;
    }
  is_fresh = is_sound && sequence != self->obeyed;
  if (is_fresh)
    {
      self->obeyed = sequence;
      self->state = state_after (self->state, command);
      publish_state (self);
    }
  self->memory->write (self->memory, self->block + FB_RFM_ECHO, &sequence, sizeof sequence);
  fb_rfm_put_byte (self->memory, self->block + FB_RFM_REPLY, reply);
  fb_rfm_put_byte (self->memory, self->block + FB_RFM_SEND, 0);
  return is_fresh;
}

void
fb_rfm_receiver_rest (FbRfmReceiver *self, FbRfmWait wait, int64_t timeout_ns)
{
  if (wait == FB_RFM_WAIT_INTERRUPT)
    self->memory->wait (self->memory, self->block + FB_RFM_BELL, timeout_ns);
  else
    rest (wait == FB_RFM_WAIT_SPIN);
}
