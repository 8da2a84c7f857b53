/* A node that does as each line of its input says, rightly or wrongly, and answers with a line.
 * Usage: peer MEMORY NODE */
#include "fb-rfm.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define LIFE_S 120

static FbRfmMemory *memory;
static FbRfmLayout layout;
static FbRfmReceiver receiver;
static FbRfmRing in, out;
static FbRfmRecord record;

static uint8_t
await_command (void)
{
  uint8_t command;

  while ((command = fb_rfm_get_byte (memory, receiver.block + FB_RFM_SEND)) == 0)
    usleep (200);
  return command;
}

static void
obey (FbRfmWait wait)
{
  uint64_t garbled = receiver.garbled;

  while (!fb_rfm_receiver_poll (&receiver, &record))
    {
      if (receiver.garbled != garbled)
        {
          puts ("garbled");
          return;
        }
      fb_rfm_receiver_rest (&receiver, wait, (int64_t) LIFE_S * 1000000000);
    }
  printf ("%u", record.command);
  for (unsigned i = 0; i < record.count; i++)
    printf (" %g", record.values[i]);
  puts ("");
}

/* Every value of a slot is the same, so a torn one shows. */
static bool
put (double value)
{
  record.count = layout.values;
  for (unsigned i = 0; i < record.count; i++)
    record.values[i] = value;
  return fb_rfm_ring_put (&out, &record);
}

static void
scribble (size_t from, size_t to, unsigned seed)
{
  for (size_t at = from; at < to; at++)
    {
      seed = seed * 1664525 + 1013904223;
      fb_rfm_put_byte (memory, at, seed >> 24);
    }
}

static void
carry_out (const char *word, double number)
{
  static uint32_t held_sequence;
  static uint8_t held_command;

  if (strcmp (word, "obey") == 0)
    obey (number != 0 ? (FbRfmWait) number : FB_RFM_WAIT_MIXED);
  else if (strcmp (word, "flip-byte") == 0)
    {
      fb_rfm_put_byte (memory, receiver.block + FB_RFM_SEND, await_command () ^ 0x40);
      obey (FB_RFM_WAIT_MIXED);
    }
  else if (strcmp (word, "flip-parameter") == 0)
    {
      size_t at = receiver.block + FB_RFM_PARAMETERS + offsetof (FbRfmRecord, values);

      await_command ();
      fb_rfm_put_byte (memory, at, fb_rfm_get_byte (memory, at) ^ 1);
      obey (FB_RFM_WAIT_MIXED);
    }
  else if (strcmp (word, "look") == 0)
    printf ("%u\n", fb_rfm_get_byte (memory, receiver.block + FB_RFM_SEND));
  else if (strcmp (word, "verify") == 0)
    puts (fb_rfm_layout_verify (&layout, memory) == FB_RFM_OK ? "ok" : "bad");
  else if (strcmp (word, "hold") == 0) /* the last command, as if it had stalled before it replied */
    {
      fb_rfm_record_read (&record, memory, receiver.block + FB_RFM_PARAMETERS, &layout);
      held_command = record.command;
      held_sequence = record.sequence;
      printf ("%u\n", held_command);
    }
  else if (strcmp (word, "release") == 0)
    {
      memory->write (memory, receiver.block + FB_RFM_ECHO, &held_sequence, sizeof held_sequence);
      fb_rfm_put_byte (memory, receiver.block + FB_RFM_REPLY, held_command);
      fb_rfm_put_byte (memory, receiver.block + FB_RFM_SEND, 0);
      puts ("ok");
    }
  else if (strcmp (word, "put") == 0)
    puts (put (number) ? "ok" : "full");
  else if (strcmp (word, "take") == 0 && fb_rfm_ring_take (&in, &record))
    printf ("%g\n", record.values[0]);
  else if (strcmp (word, "take") == 0)
    puts ("empty");
  else if (strcmp (word, "rubbish") == 0)
    {
      scribble (0, memory->size, number);
      puts ("ok");
    }
  else if (strcmp (word, "stream") == 0) /* until it is killed */
    for (puts ("ok");;)
      if (!put (out.next))
        usleep (50);
}

int
main (int argc, char **argv)
{
  unsigned node = argc == 3 ? strtoul (argv[2], NULL, 10) : 0;
  FbRfmError error = fb_rfm_map_for_node (argv[1], node, &layout, &memory);
  char line[64];

  alarm (LIFE_S);
  setvbuf (stdout, NULL, _IOLBF, 0);
  if (error != FB_RFM_OK)
    {
      puts (fb_rfm_error_text (error));
      return 1;
    }
  fb_rfm_receiver_open (&receiver, memory, &layout, node, FB_RFM_NEW);
  fb_rfm_ring_open_reader (&in, memory, &layout, node, FB_RFM_TO_NODE);
  fb_rfm_ring_open_writer (&out, memory, &layout, node, FB_RFM_TO_MANAGER);
  puts ("ok");

  while (fgets (line, sizeof line, stdin) != NULL)
    {
      size_t length = strcspn (line, " \n");
      double number = strtod (line + length, NULL);

      line[length] = '\0';
      carry_out (line, number);
    }
  memory->close (memory);
  return 0;
}
