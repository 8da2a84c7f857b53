#include "engine/links/modbus/fb-modbus-map.h"

const char *const fb_modbus_tables[] = { "coil", "discrete", "input", "holding", NULL };
const char *const fb_modbus_formats[] = { "int16", "uint16", "int32", "uint32", "float32", NULL };
const char *const fb_modbus_orders[] = { "high-first", "low-first", NULL };

static FbModbusPoint
read_point (const FbLinkSpec *spec, guint entry)
{
  const FbLinkValue *values = spec->entries[entry].values;
  FbLinkValue order = values[FB_MODBUS_MAP_ORDER];

  return (FbModbusPoint){
    .entry = entry,
    .table = (FbModbusTable) values[FB_MODBUS_MAP_TABLE].number,
    .address = (guint) values[FB_MODBUS_MAP_ADDRESS].number,
    .format = (FbModbusFormat) values[FB_MODBUS_MAP_FORMAT].number,
    .is_low_first = (order.text != NULL ? order : spec->values[FB_MODBUS_KEY_ORDER]).number != 0,
    .scale = values[FB_MODBUS_MAP_SCALE].number,
    .offset = values[FB_MODBUS_MAP_OFFSET].number,
  };
}

guint
fb_modbus_entry_get_span (const FbLinkEntry *entry)
{
  const FbModbusPoint point = { .table = (FbModbusTable) entry->values[FB_MODBUS_MAP_TABLE].number,
                                .format = (FbModbusFormat) entry->values[FB_MODBUS_MAP_FORMAT].number };

  return fb_modbus_point_get_size (&point);
}

gboolean
fb_modbus_entry_uses_key (const FbLinkEntry *entry, guint key)
{
  return key < FB_MODBUS_MAP_FORMAT || key > FB_MODBUS_MAP_ORDER ||
         !fb_modbus_table_has_bits ((FbModbusTable) entry->values[FB_MODBUS_MAP_TABLE].number);
}

static int
compare_points (gconstpointer a, gconstpointer b)
{
  const FbModbusPoint *x = a, *y = b;

  return x->table != y->table ? (int) x->table - (int) y->table : (int) x->address - (int) y->address;
}

static gboolean
check_point (FbLinkSpec *spec, const FbModbusPoint *point, GError **error)
{
  const FbLinkEntry *entry = &spec->entries[point->entry];

  if (fb_modbus_table_has_bits (point->table) &&
      (point->format != FB_MODBUS_INT16 || point->scale != 1 || point->offset != 0))
    return fb_link_spec_refuse (spec, entry, error,
                                _ ("%s is mapped to one bit, which takes no “as”, “scale” or “offset”."),
                                entry->tag);
  if (point->scale == 0)
    return fb_link_spec_refuse (spec, entry, error, _ ("The scale of %s cannot be 0."), entry->tag);
  if (fb_modbus_point_get_end (point) > FB_MODBUS_TABLE_SIZE)
    return fb_link_spec_refuse (spec, entry, error, _ ("%s takes two registers, and 65535 is the last."),
                                entry->tag);
  return TRUE;
}

gboolean
fb_modbus_map_check (FbLinkSpec *spec, GError **error)
{
  g_autoptr (GArray) map = g_array_new (FALSE, FALSE, sizeof (FbModbusPoint));

  for (guint i = 0; i < spec->n_entries; i++)
    {
      FbModbusPoint point = read_point (spec, i);

      if (!check_point (spec, &point, error))
        return FALSE;
      g_array_append_val (map, point);
    }

  g_array_sort (map, compare_points);
  for (guint i = 1; i < map->len; i++)
    {
      const FbModbusPoint *point = &g_array_index (map, FbModbusPoint, i), *before = point - 1;
      const FbLinkEntry *later = &spec->entries[MAX (point->entry, before->entry)];

      if (before->table == point->table && fb_modbus_point_get_end (before) > point->address)
        return fb_link_spec_refuse (spec, later, error,
                                    _ ("%s overlaps %s at %s %u. Give one of them another address."),
                                    later->tag, spec->entries[MIN (point->entry, before->entry)].tag,
                                    fb_modbus_tables[point->table], point->address);
    }
  return TRUE;
}

GArray *
fb_modbus_map_new (const FbLinkSpec *spec, FbLinkDirection directions)
{
  GArray *map = g_array_new (FALSE, FALSE, sizeof (FbModbusPoint));

  for (guint i = 0; i < spec->n_entries; i++)
    if ((spec->entries[i].direction & directions) && spec->entries[i].variable.id != 0)
      {
        FbModbusPoint point = read_point (spec, i);

        g_array_append_val (map, point);
      }
  g_array_sort (map, compare_points);
  return map;
}

static FbModbusSpan
start_span (const FbModbusPoint *point)
{
  return (FbModbusSpan){ point, 1, point->address, fb_modbus_point_get_size (point) };
}

/* Adds the next point of @map, if that is its neighbour and leaves it with at most @most cells. */
static gboolean
extend_span (FbModbusSpan *span, const GArray *map, guint most)
{
  const FbModbusPoint *next = span->points + span->n_points;

  if (next == &g_array_index (map, FbModbusPoint, map->len) || next->table != span->points->table ||
      next->address != span->first + span->count || span->count + fb_modbus_point_get_size (next) > most)
    return FALSE;
  span->n_points++;
  span->count += fb_modbus_point_get_size (next);
  return TRUE;
}

static int
compare_with_cell (gconstpointer cell, gconstpointer point)
{
  const FbModbusPoint *x = cell, *y = point;

  if (x->table == y->table && x->address >= y->address && x->address < fb_modbus_point_get_end (y))
    return 0;
  return compare_points (x, y);
}

gboolean
fb_modbus_map_find (const GArray *map, FbModbusTable table, guint first, guint count, FbModbusSpan *span)
{
  const FbModbusPoint cell = { .table = table, .address = first };
  const FbModbusPoint *point =
      map->len > 0 ? bsearch (&cell, map->data, map->len, sizeof cell, compare_with_cell) : NULL;

  if (point == NULL)
    return FALSE;
  *span = start_span (point);
  while (span->first + span->count < first + count)
    if (!extend_span (span, map, G_MAXUINT))
      return FALSE;
  return TRUE;
}

GArray *
fb_modbus_map_group (const GArray *map, guint (*get_most) (FbModbusTable table))
{
  GArray *spans = g_array_new (FALSE, FALSE, sizeof (FbModbusSpan));

  for (guint i = 0; i < map->len;)
    {
      FbModbusSpan span = start_span (&g_array_index (map, FbModbusPoint, i));

      while (extend_span (&span, map, get_most (span.points->table)))
        continue;
      g_array_append_val (spans, span);
      i += span.n_points;
    }
  return spans;
}
