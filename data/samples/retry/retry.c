/* A sample library: a protocol that sends a message again if no answer comes in time.
 *
 * A Sender's root process makes a child for each message. The child sends it, sets a timer, and lives until
 * it is answered or gives up. A Responder stands for the line and its far end. */
#include <flyball-sdk.h>

#include <stdlib.h>

#define MOST_OPEN 64

/* The codes of events. A request and its answer carry the handle of the child that asked. */
enum
{
  NEW_MESSAGE,
  TIME_OUT,
  REQUEST,
  ANSWER
};

/* ---- Sender ---- */

enum
{
  TIMEOUT,
  TRIES,
  WINDOW,
  DELIVERED,
  ABANDONED,
  SKIPPED,
  RETRIES,
  OPEN,
  MEAN_TIME
};
enum
{
  TO,
  INTERVAL
};
enum
{
  ROOT,
  EXCHANGE
};

static const FbPort sender_ports[] = {
  [TIMEOUT] = { FB_COEFFICIENT, "timeout", "Time to wait for an answer", .unit = "s", .preset = 1,
                FB_AT_LEAST (1e-3) },
  [TRIES] = { FB_COEFFICIENT, "tries", "Times to send a message before giving up", FB_INT, .preset = 3,
              FB_BETWEEN (1, 100) },
  [WINDOW] = { FB_COEFFICIENT, "window", "Messages that may be open at once", FB_INT, .preset = 16,
               FB_BETWEEN (1, MOST_OPEN) },
  [DELIVERED] = { FB_OUTPUT, "delivered", "Messages that were answered", FB_INT },
  [ABANDONED] = { FB_OUTPUT, "abandoned", "Messages that were given up", FB_INT },
  [SKIPPED] = { FB_OUTPUT, "skipped", "Messages that found the window full", FB_INT },
  [RETRIES] = { FB_OUTPUT, "retries", "Times that a message was sent again", FB_INT },
  [OPEN] = { FB_OUTPUT, "open", "Messages that await an answer", FB_INT },
  [MEAN_TIME] = { FB_OUTPUT, "mean_time", "Mean time from first sending to the answer", .unit = "s" },
};

/* The memory of the module, which all its processes share. */
typedef struct
{
  double abandoned, skipped, retries, open;
  FbStatistic time_s;
} Sender;

/* The memory of one child. */
typedef struct
{
  double began_us, n_sent;
  FbEventHandle timer;
} Exchange;

static Sender *
get_sender (FbCall call)
{
  return (Sender *) fb_memory (call);
}

static void
exchange_send (FbProcessTurn *turn, Exchange *self)
{
  const char *name = fb_ima_text_get (turn, fb_ima_self_get (turn), "to");
  FbObjectHandle responder = name[0] != '\0' ? fb_ima_object_find (turn, name) : (FbObjectHandle){ 0 };
  FbProcessHandle asker = fb_pro_self_get (turn);

  if (responder.id != 0)
    fb_ev_remote_schedule (turn, responder, fb_sim_time_get (turn), REQUEST,
                           &(FbPayload){ { asker.place, asker.serial } });
  self->timer =
      fb_ev_self_schedule (turn, fb_sim_time_after (turn, fb_get (turn->call, TIMEOUT)), TIME_OUT, NULL);
  self->n_sent++;
}

/* The root invokes it with the code of what has happened. Its own timer comes as an event. */
static void
exchange_run (FbProcessTurn *turn)
{
  Sender *sender = get_sender (turn->call);
  Exchange *self = turn->state;
  int code = turn->reason == FB_TURN_INVOKE ? *(const int *) turn->arguments : turn->code;
  double now_us = (double) fb_sim_time_get (turn);

  if (code == NEW_MESSAGE)
    {
      sender->open++;
      self->began_us = now_us;
      exchange_send (turn, self);
    }
  else if (code == ANSWER)
    {
      fb_ev_event_cancel (turn, self->timer);
      fb_stat_value_write (turn, &sender->time_s, (now_us - self->began_us) / 1e6);
      fb_pro_process_destroy (turn, fb_pro_self_get (turn), FB_DROP_EVENTS);
    }
  else if (self->n_sent < fb_get (turn->call, TRIES))
    {
      sender->retries++;
      exchange_send (turn, self);
    }
  else
    {
      sender->abandoned++;
      fb_pro_process_destroy (turn, fb_pro_self_get (turn), FB_DROP_EVENTS);
    }
}

static void
exchange_end (FbProcessTurn *turn)
{
  get_sender (turn->call)->open--;
}

static void
root_run (FbProcessTurn *turn)
{
  Sender *sender = get_sender (turn->call);
  FbProcessHandle asker = { turn->payload.at[0], turn->payload.at[1] };
  bool is_event = turn->reason == FB_TURN_EVENT;
  int code = turn->code;

  /* A late answer may find its child gone. */
  if (is_event && code == ANSWER && fb_pro_process_exists (turn, asker))
    fb_pro_process_invoke (turn, asker, &code);
  if (is_event && code != NEW_MESSAGE)
    return;

  if (is_event && sender->open < fb_get (turn->call, WINDOW))
    fb_pro_process_invoke (turn, fb_pro_child_create (turn, EXCHANGE, NULL), &code);
  else if (is_event)
    sender->skipped++;
  fb_ev_self_schedule (
      turn, fb_sim_time_after (turn, fmax (fb_dist_distribution_draw (turn, fb_config (turn->call)), 0)),
      NEW_MESSAGE, NULL);
}

static bool
sender_configure (FbSetup *setup)
{
  static const FbProcessModel models[] = {
    [ROOT] = { "root", root_run },
    [EXCHANGE] = { "exchange", exchange_run, exchange_end, .state_size = sizeof (Exchange) },
  };

  /* A timer for each child, and the answers on their way, which are pending here too. */
  const FbProcessSpec spec = { models, FB_COUNT (models), .max_events = 16 * MOST_OPEN,
                               .max_children = MOST_OPEN };
  FbDistribution *interval = fb_setup_keep_new (setup, sizeof *interval, free);

  fb_setup_reserve (setup, FB_WORDS (Sender));
  return fb_dist_option_load (setup, INTERVAL, "interval", interval) && fb_pro_module_declare (setup, &spec);
}

FB_INLINE void
sender_start (FbCall call)
{
}

FB_INLINE void
sender_output (FbCall call)
{
  const Sender *self = get_sender (call);

  fb_put (call, DELIVERED, fb_stat_summary_get (call, &self->time_s, FB_STAT_COUNT));
  fb_put (call, ABANDONED, self->abandoned);
  fb_put (call, SKIPPED, self->skipped);
  fb_put (call, RETRIES, self->retries);
  fb_put (call, OPEN, self->open);
  fb_put (call, MEAN_TIME, fb_stat_summary_get (call, &self->time_s, FB_STAT_MEAN));
}

FB_DEFINE_PROCESSES (
    sender, .name = "Sender", .group = "Messages", .summary = "Sends, and retries on a time-out",
    .help = "Sends messages to a Responder. A message with no answer in time is sent again, and at last "
            "given up.",
    .equation = "share abandoned = (1 − s)^tries, where a try is answered in time with the chance s",
    .example = "module RTU Responder loss=0.2\nmodule MASTER Sender to=RTU",
    .glyph = "M 12 28 L 88 28 L 88 76 L 12 76 Z M 12 28 L 50 56 L 88 28",
    .options = { [TO] = { "to", "Name of the Responder; with none, nothing answers", "" },
                 [INTERVAL] = { "interval", "Distribution of the time between messages", "exponential 1s" } },
    .is_state = true, .configure = sender_configure);

/* ---- Responder ---- */

enum
{
  LOSS,
  DELAY,
  HEARD
};

static const FbPort responder_ports[] = {
  [LOSS] = { FB_COEFFICIENT, "loss", "Chance that the line loses a request, or an answer", .preset = 0.1,
             FB_BETWEEN (0, 1) },
  [DELAY] = { FB_COEFFICIENT, "delay", "Mean time to answer", .unit = "s", .preset = 0.1, FB_POSITIVE },
  [HEARD] = { FB_OUTPUT, "heard", "Requests that came through", FB_INT },
};

static void
responder_run (FbProcessTurn *turn)
{
  double loss = fb_get (turn->call, LOSS), mean = fb_get (turn->call, DELAY);

  if (turn->reason != FB_TURN_EVENT || turn->code != REQUEST || fb_dist_uniform_draw (turn) < loss)
    return;

  fb_memory (turn->call)[0]++;
  if (fb_dist_uniform_draw (turn) >= loss)
    fb_ev_remote_schedule (turn, turn->sender,
                           fb_sim_time_after (turn, fb_dist_named_draw (turn, "exponential", &mean, 1)),
                           ANSWER, &turn->payload);
}

static bool
responder_configure (FbSetup *setup)
{
  static const FbProcessModel root = { "root", responder_run };

  fb_setup_reserve (setup, 1);
  return fb_pro_module_declare (setup, &(FbProcessSpec){ &root, 1, .max_events = 4 * MOST_OPEN });
}

FB_INLINE void
responder_start (FbCall call)
{
}

FB_INLINE void
responder_output (FbCall call)
{
  fb_put (call, HEARD, fb_memory (call)[0]);
}

FB_DEFINE_PROCESSES (
    responder, .name = "Responder", .group = "Messages", .summary = "Answers over a lossy line",
    .help =
        "Answers each request of a Sender after a random time. The line may lose the request or the answer.",
    .equation = "chance of an answer = (1 − loss)²\ntime to answer ~ exponential(delay)",
    .glyph = "M 12 32 L 66 32 C 92 32 92 68 66 68 L 12 68 M 26 56 L 12 68 L 26 80", .is_state = true,
    .configure = responder_configure);

static const FbAlgorithm *const algorithms[] = { &fb_algorithm_sender, &fb_algorithm_responder, NULL };

FB_DEFINE_LIBRARY (.name = "Retry", .author = "Flyball", .version = "1.0", .algorithms = algorithms);
