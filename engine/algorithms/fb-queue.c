/* All servers work at one speed, so one pacer serves them: a job is just the work at which it ends. */
#include "engine/algorithms/fb-customers.h"

#include <stdlib.h>

#define MOST_SERVERS 500
#define USUAL_CAPACITY 1000
#define MOST_CAPACITY 100000

enum
{
  SERVERS,
  CAPACITY,
  SPEED,
  RESET,
  SERVED,
  LOST,
  LENGTH,
  BUSY,
  WAIT,
  MEAN_WAIT,
  MEAN_LENGTH,
  MEAN_BUSY,
  IN
};
enum
{
  SERVICE
};

static const FbPort queue_ports[] = {
  [SERVERS] = { FB_COEFFICIENT, "servers", N_ ("How many can be served at once"), FB_INT, .preset = 1,
                FB_BETWEEN (0, MOST_SERVERS) },
  [CAPACITY] = { FB_COEFFICIENT, "capacity", N_ ("How many can wait"), FB_INT, .preset = USUAL_CAPACITY,
                 FB_BETWEEN (0, MOST_CAPACITY), .structural = true },
  [SPEED] = { FB_COEFFICIENT, "speed", N_ ("Pace of the servers; at 0 their work waits"), .preset = 1,
              FB_PACE_RANGE },
  [RESET] = { FB_COEFFICIENT, "reset", N_ ("Begins the means again"), FB_BOOL },
  [SERVED] = { FB_OUTPUT, "served", N_ ("Customers served so far"), FB_INT },
  [LOST] = { FB_OUTPUT, "lost", N_ ("Customers turned away so far"), FB_INT },
  [LENGTH] = { FB_OUTPUT, "length", N_ ("Customers waiting"), FB_INT },
  [BUSY] = { FB_OUTPUT, "busy", N_ ("Customers being served"), FB_INT },
  [WAIT] = { FB_OUTPUT, "wait", N_ ("Wait of the last to reach a server"), .unit = "s" },
  [MEAN_WAIT] = { FB_OUTPUT, "mean_wait", N_ ("Mean wait of all who reached a server"), .unit = "s" },
  [MEAN_LENGTH] = { FB_OUTPUT, "mean_length", N_ ("Time average of the length") },
  [MEAN_BUSY] = { FB_OUTPUT, "mean_busy", N_ ("Time average of the busy servers") },
  [IN] = { FB_INPUT, "in", N_ ("Count of customers who have come"), FB_INT, .repeats = true,
           .optional = true },
};

typedef struct
{
  FbDistribution service;
  int n_places;
} Config;

typedef struct
{
  double n_busy, n_waiting, first, last_wait;
  FbStatistic wait, length, busy;
  FbPacer pacer;
  double served, lost;
  FbInflow inflows[FB_MAX_PORTS - IN];
  double jobs[MOST_SERVERS];
  double came_us[]; /* a ring, from `first` */
} Queue;

static void
serve (FbProcessTurn *turn, Queue *self, double came_us)
{
  const Config *config = fb_config (turn->call);

  self->last_wait = ((double) fb_sim_time_get (turn) - came_us) / 1e6;
  fb_stat_value_write (turn, &self->wait, self->last_wait);
  self->jobs[(int) self->n_busy++] =
      fb_pacer_get_work (turn, &self->pacer) + fb_draw_work (turn, &config->service);
}

static void
finish_jobs (FbProcessTurn *turn, Queue *self)
{
  double reach = fb_pacer_get_reach (turn, &self->pacer), n_before = self->n_busy;

  for (int i = (int) self->n_busy - 1; i >= 0; i--)
    if (self->jobs[i] <= reach)
      self->jobs[i] = self->jobs[(int) --self->n_busy];
  fb_send_customers (turn, SERVED, &self->served, n_before - self->n_busy);
}

/* Those who wait go first. */
static void
admit (FbProcessTurn *turn, Queue *self, int n_places, double n_new)
{
  double now_us = (double) fb_sim_time_get (turn), n_servers = fb_get (turn->call, SERVERS);
  double capacity = fmin (fb_get (turn->call, CAPACITY), n_places);

  while (self->n_waiting > 0 && self->n_busy < n_servers)
    {
      serve (turn, self, self->came_us[(int) self->first]);
      self->first = ((int) self->first + 1) % n_places;
      self->n_waiting--;
    }
  while (n_new > 0 && (self->n_busy < n_servers || self->n_waiting < capacity))
    {
      if (self->n_busy < n_servers)
        serve (turn, self, now_us);
      else
        self->came_us[(int) (self->first + self->n_waiting++) % n_places] = now_us;
      n_new--;
    }
  fb_send_customers (turn, LOST, &self->lost, n_new);
}

static double
find_first_end (const Queue *self)
{
  double end = INFINITY;

  for (int i = 0; i < self->n_busy; i++)
    end = fmin (end, self->jobs[i]);
  return end;
}

/* Only changes are written, so that the step has no part in the sums. */
static void
follow (FbProcessTurn *turn, FbStatistic *statistic, double value)
{
  if (statistic->count == 0 || statistic->last != value)
    fb_stat_value_write (turn, statistic, value);
}

/* The memory may have come from a file. */
static void
confine (double *index, int most)
{
  *index = *index >= 0 ? floor (fmin (*index, most)) : 0;
}

static void
queue_run (FbProcessTurn *turn)
{
  Queue *self = (Queue *) fb_memory (turn->call);
  int n_places = ((const Config *) fb_config (turn->call))->n_places;
  double n_new = 0;

  confine (&self->n_busy, MOST_SERVERS);
  confine (&self->n_waiting, n_places);
  confine (&self->first, n_places - 1);

  for (int p = IN; p < fb_n_ports (turn->call); p++)
    n_new += fb_inflow_take (turn, &self->inflows[p - IN], p);

  finish_jobs (turn, self);
  admit (turn, self, n_places, n_new);
  fb_pacer_set_goal (turn, &self->pacer, find_first_end (self));
  if (turn->reason != FB_TURN_EVENT)
    fb_pacer_set_pace (turn, &self->pacer, fb_get (turn->call, SPEED));

  if (fb_get_bool (turn->call, RESET))
    self->wait = self->length = self->busy = (FbStatistic){ 0 };
  follow (turn, &self->length, self->n_waiting);
  follow (turn, &self->busy, self->n_busy);
}

static bool
queue_configure (FbSetup *setup)
{
  static const FbProcessModel root = { "queue", queue_run };
  const FbProcessSpec spec = { &root, 1, .max_events = FB_PACER_EVENTS + FB_MAX_PORTS, .wants_frames = true,
                               .keeps_to_itself = true };
  Config *config = fb_setup_keep_new (setup, sizeof *config, free);
  double capacity = fb_setup_constant (setup, CAPACITY);

  config->n_places = isnan (capacity) ? MOST_CAPACITY : (int) fmax (capacity, USUAL_CAPACITY);
  fb_setup_reserve (setup, FB_WORDS (Queue) + (size_t) config->n_places);
  return fb_dist_option_load (setup, SERVICE, "service", &config->service) &&
         fb_pro_module_declare (setup, &spec);
}

FB_INLINE void
queue_start (FbCall call)
{
}

FB_INLINE void
queue_output (FbCall call)
{
  const Queue *self = (const Queue *) fb_memory (call);

  fb_put (call, SERVED, self->served);
  fb_put (call, LOST, self->lost);
  fb_put (call, LENGTH, self->n_waiting);
  fb_put (call, BUSY, self->n_busy);
  fb_put (call, WAIT, self->last_wait);
  fb_put (call, MEAN_WAIT, fb_stat_summary_get (call, &self->wait, FB_STAT_MEAN));
  fb_put (call, MEAN_LENGTH, fb_stat_summary_get (call, &self->length, FB_STAT_TIME_MEAN));
  fb_put (call, MEAN_BUSY, fb_stat_summary_get (call, &self->busy, FB_STAT_TIME_MEAN));
}

FB_DEFINE_PROCESSES (
    queue, .name = "Queue", .group = N_ ("Chance and Queues"), .summary = N_ ("Queue with servers"),
    .help = N_ (
        "Customers wait their turn for a server, and are lost if there is no room to wait. Wire an input to "
        "Arrivals, or to “served” or “lost” of another Queue. Each customer then moves at its own "
        "microsecond, "
        "however long the step."),
    .equation =
        N_ ("a service ends when ∫speed dt = S, where S ~ service\nΣ in = served + lost + length + busy"),
    .details = N_ (
        "The service time is in seconds, and is written as for Random. First come is first served.\n"
        "Any other count can feed it too. Each rise of 1 is a customer, who comes at that step.\n"
        "With fewer servers or less capacity, those who are already there stay. But a change of capacity to "
        "or "
        "from more than 1000 starts the queue afresh."),
    .example = "module CARS Arrivals interval=\"exponential 1min\"\n"
               "module PUMPS Queue in1=CARS.out servers=4 capacity=6 service=\"lognormal 3min 1min\"\n"
               "module TILL Queue in1=PUMPS.served service=\"uniform 20s 60s\"",
    .glyph = "M 6 32 L 56 32 L 56 68 L 6 68 M 44 32 L 44 68 M 32 32 L 32 68 M 56 50 L 64 50 "
             "C 64 42 71 35 79 35 C 87 35 94 42 94 50 C 94 58 87 65 79 65 C 71 65 64 58 64 50",
    .options = { [SERVICE] = { "service", N_ ("Distribution of the service time"), "exponential 0.8s" } },
    .is_state = true, .configure = queue_configure);
