/* A reflective-memory node that needs nothing of Flyball but the fb-rfm files beside it:
 *
 *     cc -O2 -o node *.c
 *
 * It is the controller of servo-plant.fbs. For your own equipment, change the first part. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif

#include "fb-rfm.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* ---- The equipment ---- */

enum
{
  IN_COMMAND,
  IN_POSITION,
  N_INPUTS
};
enum
{
  OUT_CURRENT,
  N_OUTPUTS
};
enum
{
  PARAMETER_GAIN,
  PARAMETER_LIMIT,
  N_PARAMETERS
};
enum
{
  SET_BIAS = FB_RFM_FIRST_OWN
};

typedef struct
{
  double gain, limit, bias;
  double command, position;
  bool is_enabled;
} Servo;

/* It keeps no time, so it has no use for a pause. It goes on following, and a frozen plant can be stepped. */
static void
servo_obey (Servo *self, const FbRfmRecord *order)
{
  switch (order->command)
    {
    case FB_RFM_INITIALISE:
      self->bias = 0;
      self->is_enabled = true;
      break;
    case FB_RFM_LOAD_PARAMETERS:
      if (order->count >= N_PARAMETERS)
        {
          self->gain = order->values[PARAMETER_GAIN];
          self->limit = order->values[PARAMETER_LIMIT];
        }
      break;
    case FB_RFM_START:
    case FB_RFM_STOP:
      self->is_enabled = order->command == FB_RFM_START;
      break;
    case SET_BIAS:
      self->bias = order->count >= 1 ? order->values[0] : 0;
      break;
    default:
      break;
    }
}

static void
servo_take (Servo *self, const FbRfmRecord *inputs)
{
  if (inputs->count >= N_INPUTS)
    {
      self->command = inputs->values[IN_COMMAND];
      self->position = inputs->values[IN_POSITION];
    }
}

/* With no fresh inputs, the valve is shut. */
static void
servo_give (const Servo *self, bool is_fresh, FbRfmRecord *outputs)
{
  double current = self->gain * (self->command - self->position) + self->bias;

  current = current > self->limit ? self->limit : current < -self->limit ? -self->limit : current;
  outputs->values[OUT_CURRENT] = self->is_enabled && is_fresh && !isnan (current) ? current : 0;
  outputs->count = N_OUTPUTS;
}

/* ---- The node ---- */

#define HEARTBEAT_NS 100000000

typedef struct
{
  const char *name;
  unsigned number;
  FbRfmWait wait;
  int64_t timeout_ns;
  Servo servo;
} Node;

static void
announce (const FbRfmRecord *order)
{
  static const char *const names[] = {
    "", "initialise", "load parameters", "start", "pause", "resume", "stop"
  };

  if (order->command < FB_RFM_FIRST_OWN)
    printf ("%s\n", names[order->command]);
  else
    printf ("command %u\n", order->command);
}

/* Answers each slot at once. Returns when the memory must be opened again. */
static FbRfmError
serve (Node *self, FbRfmMemory *memory, const FbRfmLayout *layout)
{
  int64_t heard_ns = fb_rfm_now_ns () - self->timeout_ns, beat_ns = 0, time_us = 0;
  FbRfmReceiver receiver;
  FbRfmRing in, out;
  FbRfmRecord record;

  fb_rfm_receiver_open (&receiver, memory, layout, self->number, FB_RFM_NEW);
  fb_rfm_ring_open_reader (&in, memory, layout, self->number, FB_RFM_TO_NODE);
  fb_rfm_ring_open_writer (&out, memory, layout, self->number, FB_RFM_TO_MANAGER);
  for (;;)
    {
      int64_t now_ns = fb_rfm_now_ns ();
      bool has_news = now_ns >= beat_ns;

      if (has_news)
        {
          FbRfmError error = fb_rfm_layout_verify (layout, memory);

          /* The manager mends a damaged header. */
          if (error != FB_RFM_OK && error != FB_RFM_ERROR_DAMAGED)
            return error;
          beat_ns = now_ns + HEARTBEAT_NS;
        }
      if (fb_rfm_receiver_poll (&receiver, &record))
        {
          announce (&record);
          servo_obey (&self->servo, &record);
          has_news = true;
        }
      for (unsigned i = 0; i < layout->slots && fb_rfm_ring_take (&in, &record); i++)
        {
          servo_take (&self->servo, &record);
          time_us = record.time_us;
          heard_ns = now_ns;
          has_news = true;
        }
      if (has_news)
        {
          servo_give (&self->servo, now_ns - heard_ns < self->timeout_ns, &record);
          record.time_us = time_us;
          if (!fb_rfm_ring_put (&out, &record) && out.refused == 1)
            fprintf (stderr, "The ring to the manager is full\n");
        }
      fb_rfm_receiver_rest (&receiver, self->wait, FB_RFM_TICK_NS);
    }
}

/* Returns 0 unless @text is a whole number from 1 to @most. */
static long
parse (const char *text, long most)
{
  char *end;
  long number = strtol (text, &end, 10);

  return *end == '\0' && number >= 1 && number <= most ? number : 0;
}

int
main (int argc, char **argv)
{
  Node self = { .number = 1, .wait = FB_RFM_WAIT_MIXED, .timeout_ns = 1000000000 };
  FbRfmError shown = FB_RFM_OK;
  int option;

  while ((option = getopt (argc, argv, "n:w:t:")) != -1 && option != '?')
    if (option == 'n')
      self.number = parse (optarg, FB_RFM_MAX_NODES);
    else if (option == 'w')
      self.wait = parse (optarg, FB_RFM_WAIT_SPIN);
    else
      self.timeout_ns = (int64_t) parse (optarg, 3600000) * 1000000;
  if (option == '?' || optind != argc - 1 || self.number == 0 || self.wait == 0 || self.timeout_ns == 0)
    {
      fprintf (stderr, "Usage: %s [-n NODE (1 to %d)] [-w WAY (1 to 4)] [-t TIMEOUT_MS] MEMORY\n", argv[0],
               FB_RFM_MAX_NODES);
      return 2;
    }
  self.name = argv[optind];
  setvbuf (stdout, NULL, _IOLBF, 0);

  for (;;)
    {
      FbRfmMemory *memory;
      FbRfmLayout layout;
      FbRfmError error = fb_rfm_map_for_node (self.name, self.number, &layout, &memory);

      if (error == FB_RFM_OK)
        {
          error = serve (&self, memory, &layout);
          memory->close (memory);
          shown = FB_RFM_OK;
        }
      if (error != shown)
        fprintf (stderr, "%s: %s\n", self.name, fb_rfm_error_text (error));
      shown = error;
      usleep (HEARTBEAT_NS / 1000);
    }
}
