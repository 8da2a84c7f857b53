#include "tests/links/fb-mock-link.h"

#include "tests/links/fb-link-rig.h"

enum
{
  WAY,
  SLOT,
  PEER,
};

typedef struct
{
  FbMockFunc func;
  gpointer data;
  int is_done;
} Call;

static Call *pending;
static int is_refusing, n_runs, is_open;

static gboolean
check (FbLinkSpec *spec, GError **error)
{
  fb_link_spec_add_peer (spec, "Peer 1");
  if (spec->values[1].number == 2)
    fb_link_spec_add_peer (spec, "Peer 2");
  for (FbLinkEntry *entry = spec->entries; entry < spec->entries + spec->n_entries; entry++)
    {
      entry->direction = (FbLinkDirection) (entry->values[WAY].number + 1);
      entry->peer = (guint) entry->values[PEER].number - 1;
      for (const FbLinkEntry *other = spec->entries; entry->values[SLOT].number > 0 && other < entry; other++)
        if (other->values[SLOT].number == entry->values[SLOT].number)
          return fb_link_spec_refuse (spec, entry, error, "%s overlaps %s.", entry->tag, other->tag);
    }
  return TRUE;
}

static gboolean
run (FbLinkPort *port, const FbLinkSpec *spec, GError **error)
{
  gboolean is_well = !g_atomic_int_get (&is_refusing);

  g_atomic_int_inc (&n_runs);
  g_atomic_int_set (&is_open, is_well);
  if (is_well)
    fb_link_port_set_open (port, "mock:1");
  while (is_well && fb_link_port_wait (port, NULL, 0, FB_LINK_WAKE_NONE, g_get_monotonic_time () + 500))
    {
      Call *call = g_atomic_pointer_exchange (&pending, NULL);

      if (call == NULL)
        continue;
      is_well = call->func (port, call->data);
      g_atomic_int_set (&call->is_done, TRUE);
    }
  g_atomic_int_set (&is_open, FALSE);
  return is_well || fb_refuse (error, "The cable is out.");
}

const FbLinkKind fb_mock_kind = {
  "mock",
  "Mock",
  .keys = (const FbLinkKey[]){ FB_LINK_TIMEOUT_KEY ("0"),
                               { "peers", .type = FB_LINK_KEY_INTEGER, .preset = "1", .least = 1, .most = 2 },
                               { "to", .type = FB_LINK_KEY_TEXT, .preset = "bench" },
                               { NULL } },
  .map_keys =
      (const FbLinkKey[]){
          [WAY] = { "way", .type = FB_LINK_KEY_CHOICE,
                    .choices = (const char *const[]){ "out", "in", "both", NULL }, .is_word = TRUE },
          [SLOT] = { "slot", .type = FB_LINK_KEY_INTEGER, .most = 9999, .is_word = TRUE },
          [PEER] = { "peer", .type = FB_LINK_KEY_INTEGER, .preset = "1", .least = 1, .most = 2 },
          FB_MAP_SAFE_KEY,
          { NULL } },
  .counters = { "Mishaps" },
  .sends_controls = TRUE,
  .check = check,
  .run = run,
};

void
fb_mock_call (FbMockFunc func, gpointer data)
{
  Call call = { func, data };

  g_atomic_pointer_set (&pending, &call);
  FB_EVENTUALLY (g_atomic_int_get (&call.is_done));
}

typedef struct
{
  const FbLinkWrite *writes;
  guint n_writes;
  gboolean is_taken;
} Writing;

static gboolean
write_set (FbLinkPort *port, gpointer data)
{
  Writing *self = data;

  fb_link_port_hear (port, 0);
  self->is_taken = fb_link_port_write (port, self->writes, self->n_writes);
  FB_EVENTUALLY (fb_link_port_settle (port));
  return TRUE;
}

gboolean
fb_mock_write_set (const FbLinkWrite *writes, guint n_writes)
{
  Writing writing = { writes, n_writes };

  fb_mock_call (write_set, &writing);
  return writing.is_taken;
}

gboolean
fb_mock_write (guint entry, double value)
{
  return fb_mock_write_set (&(FbLinkWrite){ entry, value }, 1);
}

typedef struct
{
  guint entry;
  FbReading reading;
} Reading;

static gboolean
read_entry (FbLinkPort *port, gpointer data)
{
  Reading *self = data;

  self->reading = fb_link_port_read (port)->readings[self->entry];
  return TRUE;
}

FbReading
fb_mock_read (guint entry)
{
  Reading reading = { entry };

  fb_mock_call (read_entry, &reading);
  return reading.reading;
}

static gboolean
hear (FbLinkPort *port, gpointer peer)
{
  fb_link_port_hear (port, *(guint *) peer);
  return TRUE;
}

void
fb_mock_hear (guint peer)
{
  fb_mock_call (hear, &peer);
}

static gboolean
lose (FbLinkPort *port, gpointer peer)
{
  fb_link_port_lose (port, *(guint *) peer);
  return TRUE;
}

void
fb_mock_lose (guint peer)
{
  fb_mock_call (lose, &peer);
}

static gboolean
obey (FbLinkPort *port, gpointer control)
{
  fb_link_port_obey (port, control);
  return TRUE;
}

void
fb_mock_obey (guint8 code)
{
  fb_mock_call (obey, &(FbLinkControl){ code });
}

static gboolean
take_controls (FbLinkPort *port, gpointer data)
{
  GString *codes = data;

  for (FbLinkControl control; fb_link_port_take_control (port, &control);)
    {
      g_string_append_printf (codes, "%s%u", codes->len > 0 ? " " : "", control.code);
      for (guint i = 0; i < control.n_parameters; i++)
        g_string_append_printf (codes, ":%g", control.parameters[i]);
    }
  return TRUE;
}

const char *
fb_mock_take_controls (void)
{
  GString *codes = g_string_new (NULL);

  fb_mock_call (take_controls, codes);
  g_test_queue_free (codes->str);
  return g_string_free (codes, FALSE);
}

void
fb_mock_set_refusing (gboolean refuses)
{
  g_atomic_int_set (&is_refusing, refuses);
}

int
fb_mock_count_runs (void)
{
  return g_atomic_int_get (&n_runs);
}

gboolean
fb_mock_is_open (void)
{
  return g_atomic_int_get (&is_open);
}
