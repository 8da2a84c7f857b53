/* What the two parts of a worker share: the order of its jobs, and the serving of requests. */
#pragma once

#include "engine/session/fb-audience.h"
#include "engine/session/fb-worker.h"

/* So that after a kill the plant resumes close to where it was. */
#define CHECKPOINT_AFTER_US (30 * (gint64) G_USEC_PER_SEC)

struct FbSeat
{
  FbWorker *worker;
  FbUser *user;
  FbVisitKind kind;
  FbOutbox *outbox;
  int is_gone, n_notices;

  /* The control thread's. */
  FbListener *listener; /* NULL for a brief visit */
  GHashTable *presses;  /* the tags of the buttons that a station holds down */
  guint n_deferred;     /* of its jobs, with the command under way */
};

typedef enum
{
  ARRIVE,
  ASK,
  LEAVE,
  QUIT,
} JobKind;

typedef struct
{
  JobKind kind;
  FbSeat *seat;
  FbRequest *request;
  gboolean interrupts; /* it stops an `advance` that is before it */
} Job;

struct FbWorker
{
  GThread *thread;
  GAsyncQueue *jobs;
  sem_t bell; /* for each job, and from the frame thread, which may take no lock */
  int n_interrupts;

  /* The control thread's. Both are NULL once the project is closed. */
  FbEngine *engine;
  FbAudience *audience;

  GQueue deferred;       /* the jobs that must wait for an `advance` */
  const Job *submitting; /* or NULL */
  GString *output;
  GQueue studies;
  gboolean is_running;
  gboolean has_link_news; /* that has not been collected */
  gint64 collected_us;
  gint64 checkpoint_due_us; /* FB_NEVER if the stored state is the present one */
};

/* ---- fb-worker-requests.c. All are for the control thread. ---- */

/* For a request that is answered, and for one that is not. */
void fb_worker_serve (FbWorker *self, Job *job);
void fb_worker_take_notice (FbWorker *self, FbSeat *seat, const FbRequest *request);

/* The second also notes that the plant may have changed. */
void fb_worker_collect (FbWorker *self);
void fb_worker_take_stock (FbWorker *self);

void fb_worker_lift_presses (FbWorker *self, FbSeat *seat);
void fb_worker_close_project (FbWorker *self, GError **error);
