/* The control thread's calls to the alarms. */
#include "engine/runtime/fb-runtime-private.h"

static void
list (FbCore *core, FbPace *pace, gpointer data)
{
  GArray *statuses = data;

  /* It only shrinks, so this does not allocate. */
  g_array_set_size (statuses, fb_alarms_list (fb_plan_get_alarms (core->plan),
                                              (FbAlarmStatus *) (gpointer) statuses->data));
}

GArray *
fb_runtime_list_alarms (FbRuntime *self)
{
  guint n_alarms = fb_alarms_count (fb_plan_get_alarms (self->core.plan));
  GArray *statuses = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (FbAlarmStatus)), n_alarms);

  if (n_alarms > 0)
    fb_runtime_call (self, list, statuses);
  return statuses;
}

const FbAlarmNews *
fb_runtime_get_news (const FbRuntime *self)
{
  return self->collected_news;
}
