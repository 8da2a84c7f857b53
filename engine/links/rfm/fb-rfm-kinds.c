#include "engine/links/rfm/fb-rfm-kinds.h"

#include "engine/model/fb-error.h"

#include <glib/gi18n-lib.h>

#define LONGEST_PERIOD_S 3600

G_STATIC_ASSERT ((int) FB_RFM_INITIALISE == FB_CONTROL_INITIALISE &&
                 (int) FB_RFM_LOAD_PARAMETERS == FB_CONTROL_LOAD && (int) FB_RFM_START == FB_CONTROL_START &&
                 (int) FB_RFM_PAUSE == FB_CONTROL_PAUSE && (int) FB_RFM_RESUME == FB_CONTROL_RESUME &&
                 (int) FB_RFM_STOP == FB_CONTROL_STOP);

static const char *const waits[] = { "interrupt", "timers", "mixed", "spin", NULL };
static const char *const areas[] = { "out", "in", "parameter", NULL };

/* clang-format off */
#define LINK_KEYS \
  [FB_RFM_KEY_MEMORY] = { "memory", N_ ("Memory"), \
    N_ ("The name of a shared memory, or with a slash the path of a file or a device"), \
    FB_LINK_KEY_TEXT, .preset = "flyball" }, \
  [FB_RFM_KEY_WAIT] = { "wait", N_ ("Way to Wait"), \
    N_ ("For commands. With “mixed”, the manager spins and the node looks every 1 ms"), \
    FB_LINK_KEY_CHOICE, .preset = "mixed", .choices = waits }, \
  [FB_RFM_KEY_WRITE] = { "write", N_ ("Writing Period"), N_ ("How often a slot is filled; 0 is every frame"), \
    FB_LINK_KEY_DURATION, .preset = "100ms", .most = LONGEST_PERIOD_S }, \
  [FB_RFM_KEY_READ] = { "read", N_ ("Reading Period"), N_ ("How often slots are taken; 0 is as they come"), \
    FB_LINK_KEY_DURATION, .preset = "50ms", .most = LONGEST_PERIOD_S }, \
  [FB_RFM_KEY_TIMEOUT] = FB_LINK_TIMEOUT_KEY ("1s")

#define MAP_KEYS \
  [FB_RFM_MAP_AREA] = { "area", N_ ("Area"), N_ ("Out of this plant, into it, or a parameter that the manager loads"), \
    FB_LINK_KEY_CHOICE, .choices = areas, .is_required = TRUE, .is_word = TRUE }, \
  [FB_RFM_MAP_POSITION] = { "position", N_ ("Place"), N_ ("Its place among the values, from 0"), \
    FB_LINK_KEY_INTEGER, .most = FB_RFM_MAX_VALUES - 1, .is_required = TRUE, .is_word = TRUE }, \
  [FB_RFM_MAP_SAFE] = FB_MAP_SAFE_KEY

#define COUNTERS \
  [FB_RFM_COUNT_FULL] = N_ ("Full ring"), \
  [FB_RFM_COUNT_DAMAGED] = N_ ("Damaged slots"), \
  [FB_RFM_COUNT_GAPS] = N_ ("Gaps"), \
  [FB_RFM_COUNT_REFUSED] = N_ ("Refused sets"), \
  [FB_RFM_COUNT_RECEIVED] = N_ ("Commands received"), \
  [FB_RFM_COUNT_GARBLED] = N_ ("Commands garbled")

static const FbLinkKey manager_keys[] = {
  LINK_KEYS,
  [FB_RFM_KEY_NODE] = { "nodes", N_ ("Nodes"), N_ ("How many nodes there are"),
    FB_LINK_KEY_INTEGER, .preset = "1", .least = 1, .most = FB_RFM_MAX_NODES },
  [FB_RFM_KEY_REPLY] = { "reply", N_ ("Time for a Reply"), N_ ("After this long, a command is lost"),
    FB_LINK_KEY_DURATION, .preset = "1s", .least = 0.001, .most = LONGEST_PERIOD_S },
  [FB_RFM_KEY_SLOTS] = { "slots", N_ ("Slots"), N_ ("The length of each ring"),
    FB_LINK_KEY_INTEGER, .preset = "8", .least = FB_RFM_MIN_SLOTS, .most = FB_RFM_MAX_SLOTS },
  [FB_RFM_KEY_VALUES] = { "values", N_ ("Values"), N_ ("How many values a slot has room for"),
    FB_LINK_KEY_INTEGER, .preset = "64", .least = FB_MAX_CONTROL_PARAMETERS, .most = FB_RFM_MAX_VALUES },
  { NULL },
};

static const FbLinkKey manager_map_keys[] = {
  MAP_KEYS,
  [FB_RFM_MAP_NODE] = { "node", N_ ("Node"), N_ ("The number of the node, from 1"),
    FB_LINK_KEY_INTEGER, .preset = "1", .least = 1, .most = FB_RFM_MAX_NODES },
  { NULL },
};

static const FbLinkKey node_keys[] = {
  LINK_KEYS,
  [FB_RFM_KEY_NODE] = { "node", N_ ("Node"), N_ ("The number of the node, from 1"),
    FB_LINK_KEY_INTEGER, .preset = "1", .least = 1, .most = FB_RFM_MAX_NODES },
  [FB_RFM_KEY_TIMEOUT + 1] = { NULL },
};

static const FbLinkKey node_map_keys[] = { MAP_KEYS, { NULL } };
/* clang-format on */

gboolean
fb_rfm_fail (const FbLinkSpec *spec, FbRfmError cause, GError **error)
{
  const char *text = cause == FB_RFM_ERROR_SYSTEM ? g_strerror (errno) : _ (fb_rfm_error_text (cause));

  return fb_refuse (error, "%s: %s", spec->values[FB_RFM_KEY_MEMORY].text, text);
}

static gboolean
check_entry (FbLinkSpec *spec, FbLinkEntry *entry, gboolean is_manager, GError **error)
{
  FbRfmArea area = entry->values[FB_RFM_MAP_AREA].number;
  gboolean comes_in = area == FB_RFM_AREA_IN || (area == FB_RFM_AREA_PARAMETER && !is_manager);

  entry->direction = comes_in ? FB_LINK_IN : FB_LINK_OUT;
  if (area != FB_RFM_AREA_IN && !isnan (entry->safe))
    return fb_link_spec_refuse (spec, entry, error, _ ("%s is not mapped “in”, so it takes no safe value"),
                                entry->tag);
  if (!is_manager)
    return TRUE;

  entry->peer = entry->values[FB_RFM_MAP_NODE].number - 1;
  if (entry->peer >= spec->n_peers)
    return fb_link_spec_refuse (spec, entry, error, _ ("%s is mapped to node %u, but the link has nodes=%u"),
                                entry->tag, entry->peer + 1, spec->n_peers);
  if (entry->values[FB_RFM_MAP_POSITION].number >= spec->values[FB_RFM_KEY_VALUES].number)
    return fb_link_spec_refuse (spec, entry, error,
                                _ ("%s is past the end of a slot, since the link has values=%s"), entry->tag,
                                spec->values[FB_RFM_KEY_VALUES].text);
  return TRUE;
}

static gboolean
check_link (FbLinkSpec *spec, gboolean is_manager, GError **error)
{
  g_autoptr (GHashTable) tags = g_hash_table_new (NULL, NULL);

  if (spec->values[FB_RFM_KEY_MEMORY].text[0] == '\0')
    return fb_refuse (error, _ ("The memory needs a name"));
  if (spec->timeout_us > 0 && spec->timeout_us <= fb_link_value_get_us (spec->values[FB_RFM_KEY_READ]))
    return fb_refuse (error, _ ("The timeout must be longer than the reading period"));

  for (guint i = 0; i < spec->n_entries; i++)
    {
      FbLinkEntry *entry = &spec->entries[i];
      guint area = entry->values[FB_RFM_MAP_AREA].number,
            position = entry->values[FB_RFM_MAP_POSITION].number;
      gpointer place;
      const char *other;

      if (!check_entry (spec, entry, is_manager, error))
        return FALSE;
      place = GUINT_TO_POINTER ((entry->peer * FB_RFM_N_AREAS + area) * FB_RFM_MAX_VALUES + position);
      other = g_hash_table_lookup (tags, place);
      if (other != NULL)
        return fb_link_spec_refuse (spec, entry, error, _ ("%s overlaps %s, at “%s %u”"), entry->tag, other,
                                    areas[area], position);
      g_hash_table_insert (tags, place, (gpointer) entry->tag);
    }
  return TRUE;
}

static gboolean
check_manager (FbLinkSpec *spec, GError **error)
{
  for (guint node = 1; node <= spec->values[FB_RFM_KEY_NODE].number; node++)
    {
      g_autofree char *name = g_strdup_printf (_ ("Node %u"), node);

      fb_link_spec_add_peer (spec, name);
    }
  return check_link (spec, TRUE, error);
}

static gboolean
check_node (FbLinkSpec *spec, GError **error)
{
  fb_link_spec_add_peer (spec, _ ("Manager"));
  return check_link (spec, FALSE, error);
}

static guint
get_span (const FbLinkEntry *entry)
{
  return 1;
}

const FbLinkKind fb_rfm_manager_kind = {
  .name = "rfm-manager",
  .title = N_ ("Reflective Memory Manager"),
  .help = N_ ("Trades values with nodes through a shared memory, and starts and stops them with the plant"),
  .keys = manager_keys,
  .map_keys = manager_map_keys,
  .counters = { COUNTERS, [FB_RFM_COUNT_LOST] = N_ ("Commands lost"),
                [FB_RFM_COUNT_LATE] = N_ ("Late replies") },
  .sends_controls = TRUE,
  .check = check_manager,
  .run = fb_rfm_manager_run,
  .get_span = get_span,
};

const FbLinkKind fb_rfm_node_kind = {
  .name = "rfm-node",
  .title = N_ ("Reflective Memory Node"),
  .help = N_ (
      "Trades values with a manager through a shared memory, and lets it reset, run and freeze this plant"),
  .keys = node_keys,
  .map_keys = node_map_keys,
  .counters = { COUNTERS },
  .check = check_node,
  .run = fb_rfm_node_run,
  .get_span = get_span,
};
