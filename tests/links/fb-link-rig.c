#include "tests/links/fb-link-rig.h"

#include "engine/session/fb-ask-api.h"

FbLinkRig *
fb_link_rig_new (const char *format, ...)
{
  static guint n_rigs;
  g_autofree char *name = g_strdup_printf ("links-%u.flyball", ++n_rigs), *script = NULL;
  g_autoptr (GError) error = NULL;
  FbSession *session;
  va_list arguments;

  va_start (arguments, format);
  script = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  session = fb_open_local (name, script, &error);
  g_assert_no_error (error);
  return session;
}

void
fb_link_rig_free (FbLinkRig *self)
{
  fb_close (self);
  g_object_unref (self);
}

static FbId
find_link (FbLinkRig *self, const char *name)
{
  const FbItem *link = name != NULL ? fb_model_find (fb_session_get_model (self), name) : NULL;

  g_assert_true (name == NULL || link != NULL);
  return link != NULL ? link->id : 0;
}

static void
ask_of_link (FbLinkRig *self, const char *kind, const char *link)
{
  g_autofree char *request = g_strdup_printf ("(uint32 %u,)", find_link (self, link));

  g_variant_unref (fb_ask (self, kind, request));
}

void
fb_link_rig_start (FbLinkRig *self, const char *link)
{
  ask_of_link (self, FB_ASK_START_LINKS, link);
}

void
fb_link_rig_stop (FbLinkRig *self, const char *link)
{
  ask_of_link (self, FB_ASK_STOP_LINKS, link);
}

FbLinkStatus *
fb_link_rig_get_status (FbLinkRig *self, const char *link)
{
  g_autoptr (GVariant) answer = fb_ask (self, FB_ASK_LINKS, "()");
  g_autoptr (GPtrArray) statuses = fb_link_statuses_unpack (answer);

  for (guint i = 0; i < statuses->len; i++)
    if (((const FbLinkStatus *) g_ptr_array_index (statuses, i))->id == find_link (self, link))
      return g_ptr_array_steal_index (statuses, i);
  g_assert_not_reached ();
}

guint64
fb_link_rig_get_count (FbLinkRig *self, const char *link, guint counter)
{
  g_autoptr (FbLinkStatus) status = fb_link_rig_get_status (self, link);

  return status->counts[counter];
}

static gboolean
is_in_phase (FbLinkRig *self, const char *link, FbLinkPhase phase)
{
  g_autoptr (FbLinkStatus) status = fb_link_rig_get_status (self, link);

  return status->phase == phase;
}

void
fb_link_rig_wait_phase (FbLinkRig *self, const char *link, FbLinkPhase phase)
{
  FB_EVENTUALLY (is_in_phase (self, link, phase));
}

static guint16
get_port (FbLinkRig *self, const char *link)
{
  g_autoptr (FbLinkStatus) status = fb_link_rig_get_status (self, link);
  const char *colon = strrchr (status->place, ':');

  return colon != NULL && status->phase != FB_LINK_FAILED ? (guint16) g_ascii_strtoull (colon + 1, NULL, 10)
                                                          : 0;
}

guint16
fb_link_rig_wait_port (FbLinkRig *self, const char *link)
{
  guint16 port;

  FB_EVENTUALLY ((port = get_port (self, link)) != 0);
  return port;
}

FbReading
fb_link_rig_read (FbLinkRig *self, const char *tag)
{
  g_autofree char *request = g_strdup_printf ("(['%s'],)", tag);
  g_autoptr (GVariant) answer = fb_ask (self, FB_ASK_VALUES, request);
  g_autoptr (GVariant) values = g_variant_get_child_value (answer, g_variant_n_children (answer) - 1);
  FbReading reading;

  g_variant_get_child (values, 0, "(u&sdu)", NULL, NULL, &reading.value, &reading.quality);
  return reading;
}

double
fb_link_rig_get (FbLinkRig *self, const char *tag)
{
  return fb_link_rig_read (self, tag).value;
}

gboolean
fb_link_rig_is_stale (FbLinkRig *self, const char *tag)
{
  return (fb_link_rig_read (self, tag).quality & FB_QUALITY_STALE) != 0;
}

guint
fb_link_rig_count_events (FbLinkRig *self, FbEventKind kind, const char *text)
{
  const GPtrArray *events;
  guint n = 0;

  /* The events come before an answer. */
  g_variant_unref (fb_ask (self, FB_ASK_LINKS, "()"));
  events = fb_session_get_events (self);
  for (guint i = 0; i < events->len; i++)
    {
      const FbEvent *event = g_ptr_array_index (events, i);

      n += event->kind == kind && strstr (event->text, text) != NULL;
    }
  return n;
}

void
fb_link_rig_assert_refused (FbLinkRig *self, const char *text, const char *word)
{
  g_autoptr (GError) error = NULL;

  if (fb_try_submit (self, text, FB_SUBMIT_NONE, NULL, &error))
    g_error ("“%s” was accepted", text);
  if (strstr (error->message, word) == NULL)
    g_error ("“%s” was refused with: %s", text, error->message);
}
