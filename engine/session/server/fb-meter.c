#include "engine/session/server/fb-meter.h"

/* The meter shares this with its two halves, which may outlive it. */
typedef struct
{
  FbDuct *duct; /* NULL once detached */
  GCancellable *detached;
  FbMeterHooks hooks;
  gsize credit, turn_bytes;
  guint64 n_read, n_written;
} Flow;

static void
flow_clear (gpointer data)
{
  g_object_unref (((Flow *) data)->detached);
}

static gboolean
is_ready (const Flow *flow, GIOCondition condition)
{
  return flow->duct == NULL || g_socket_condition_check (fb_duct_get_socket (flow->duct), condition) != 0;
}

static GSource *
make_source (const Flow *flow, gpointer stream, GIOCondition condition, GCancellable *cancellable)
{
  g_autoptr (GSource) ready =
      flow->duct != NULL ? g_socket_create_source (fb_duct_get_socket (flow->duct), condition, cancellable)
                         : NULL;

  return g_pollable_source_new_full (stream, ready, flow->detached);
}

/* ---- The half that reads ---- */

G_DECLARE_FINAL_TYPE (FbMeterInput, fb_meter_input, FB, METER_INPUT, GInputStream)

struct _FbMeterInput
{
  GInputStream parent_instance;
  Flow *flow;
};

static gboolean
input_is_readable (GPollableInputStream *stream)
{
  return is_ready (FB_METER_INPUT (stream)->flow, G_IO_IN);
}

static GSource *
input_create_source (GPollableInputStream *stream, GCancellable *cancellable)
{
  return make_source (FB_METER_INPUT (stream)->flow, stream, G_IO_IN, cancellable);
}

static gssize
input_read (GPollableInputStream *stream, void *buffer, gsize size, GError **error)
{
  Flow *flow = FB_METER_INPUT (stream)->flow;
  gssize n;

  if (flow->duct != NULL && flow->credit == 0)
    flow->hooks.overdrawn (flow->hooks.user_data);
  if (flow->duct == NULL || flow->credit == 0)
    return fb_duct_fail (FALSE, error);

  /* Bytes that only TLS holds would wake nobody, so a turn ends only while the socket has more. */
  if (flow->turn_bytes >= FB_METER_TURN_BYTES && is_ready (flow, G_IO_IN))
    n = fb_duct_fail (TRUE, error);
  else
    n = fb_duct_read (flow->duct, buffer, MIN (size, flow->credit), error);
  flow->turn_bytes = n > 0 ? flow->turn_bytes + n : 0;
  flow->credit -= MAX (n, 0);
  flow->n_read += MAX (n, 0);
  if (n > 0)
    flow->hooks.heard (buffer, n, flow->hooks.user_data);
  return flow->duct != NULL ? n : fb_duct_fail (FALSE, error);
}

static void
input_init_pollable (GPollableInputStreamInterface *iface)
{
  iface->is_readable = input_is_readable;
  iface->create_source = input_create_source;
  iface->read_nonblocking = input_read;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (FbMeterInput, fb_meter_input, G_TYPE_INPUT_STREAM,
                               G_IMPLEMENT_INTERFACE (G_TYPE_POLLABLE_INPUT_STREAM, input_init_pollable))

static void
fb_meter_input_finalize (GObject *object)
{
  g_atomic_rc_box_release_full (FB_METER_INPUT (object)->flow, flow_clear);
  G_OBJECT_CLASS (fb_meter_input_parent_class)->finalize (object);
}

static void
fb_meter_input_class_init (FbMeterInputClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = fb_meter_input_finalize;
}

static void
fb_meter_input_init (FbMeterInput *self)
{
}

/* ---- The half that writes ---- */

G_DECLARE_FINAL_TYPE (FbMeterOutput, fb_meter_output, FB, METER_OUTPUT, GOutputStream)

struct _FbMeterOutput
{
  GOutputStream parent_instance;
  Flow *flow;
};

static gboolean
output_is_writable (GPollableOutputStream *stream)
{
  return is_ready (FB_METER_OUTPUT (stream)->flow, G_IO_OUT);
}

static GSource *
output_create_source (GPollableOutputStream *stream, GCancellable *cancellable)
{
  return make_source (FB_METER_OUTPUT (stream)->flow, stream, G_IO_OUT, cancellable);
}

static gssize
output_write (GPollableOutputStream *stream, const void *buffer, gsize size, GError **error)
{
  Flow *flow = FB_METER_OUTPUT (stream)->flow;
  gssize n =
      flow->duct != NULL ? fb_duct_write (flow->duct, buffer, size, error) : fb_duct_fail (FALSE, error);

  flow->n_written += MAX (n, 0);
  return n;
}

static void
output_init_pollable (GPollableOutputStreamInterface *iface)
{
  iface->is_writable = output_is_writable;
  iface->create_source = output_create_source;
  iface->write_nonblocking = output_write;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (FbMeterOutput, fb_meter_output, G_TYPE_OUTPUT_STREAM,
                               G_IMPLEMENT_INTERFACE (G_TYPE_POLLABLE_OUTPUT_STREAM, output_init_pollable))

static void
fb_meter_output_finalize (GObject *object)
{
  g_atomic_rc_box_release_full (FB_METER_OUTPUT (object)->flow, flow_clear);
  G_OBJECT_CLASS (fb_meter_output_parent_class)->finalize (object);
}

static void
fb_meter_output_class_init (FbMeterOutputClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = fb_meter_output_finalize;
}

static void
fb_meter_output_init (FbMeterOutput *self)
{
}

/* ---- Both ---- */

struct _FbMeter
{
  GIOStream parent_instance;
  Flow *flow;
  FbMeterInput *input;
  FbMeterOutput *output;
};

G_DEFINE_FINAL_TYPE (FbMeter, fb_meter, G_TYPE_IO_STREAM)

static GInputStream *
fb_meter_get_input (GIOStream *stream)
{
  return G_INPUT_STREAM (FB_METER (stream)->input);
}

static GOutputStream *
fb_meter_get_output (GIOStream *stream)
{
  return G_OUTPUT_STREAM (FB_METER (stream)->output);
}

static gboolean
fb_meter_close (GIOStream *stream, GCancellable *cancellable, GError **error)
{
  Flow *flow = FB_METER (stream)->flow;

  if (flow->duct != NULL)
    flow->hooks.closed (flow->hooks.user_data);
  return TRUE;
}

/* GIO's own would close it on another thread. */
static void
fb_meter_close_async (GIOStream *stream, int priority, GCancellable *cancellable,
                      GAsyncReadyCallback callback, gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (stream, NULL, callback, user_data);

  g_task_return_boolean (task, fb_meter_close (stream, NULL, NULL));
}

static void
fb_meter_finalize (GObject *object)
{
  FbMeter *self = FB_METER (object);

  g_object_unref (self->input);
  g_object_unref (self->output);
  g_atomic_rc_box_release_full (self->flow, flow_clear);
  G_OBJECT_CLASS (fb_meter_parent_class)->finalize (object);
}

static void
fb_meter_class_init (FbMeterClass *klass)
{
  GIOStreamClass *stream_class = G_IO_STREAM_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = fb_meter_finalize;
  stream_class->get_input_stream = fb_meter_get_input;
  stream_class->get_output_stream = fb_meter_get_output;
  stream_class->close_fn = fb_meter_close;
  stream_class->close_async = fb_meter_close_async;
}

static void
fb_meter_init (FbMeter *self)
{
  self->flow = g_atomic_rc_box_new0 (Flow);
  self->flow->detached = g_cancellable_new ();
  self->input = g_object_new (fb_meter_input_get_type (), NULL);
  self->input->flow = g_atomic_rc_box_acquire (self->flow);
  self->output = g_object_new (fb_meter_output_get_type (), NULL);
  self->output->flow = g_atomic_rc_box_acquire (self->flow);
}

FbMeter *
fb_meter_new (FbDuct *duct, const FbMeterHooks *hooks)
{
  FbMeter *self = g_object_new (FB_TYPE_METER, NULL);

  self->flow->duct = duct;
  self->flow->hooks = *hooks;
  return self;
}

void
fb_meter_detach (FbMeter *self)
{
  self->flow->duct = NULL;
  g_cancellable_cancel (self->flow->detached);
}

gsize
fb_meter_get_credit (FbMeter *self)
{
  return self->flow->credit;
}

void
fb_meter_set_credit (FbMeter *self, gsize n_bytes)
{
  self->flow->credit = n_bytes;
}

guint64
fb_meter_count_read (FbMeter *self)
{
  return self->flow->n_read;
}

guint64
fb_meter_count_written (FbMeter *self)
{
  return self->flow->n_written;
}
