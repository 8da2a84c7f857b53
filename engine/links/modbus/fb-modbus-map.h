/* The maps of a Modbus link, as points in order of table and address. Any thread. */
#pragma once

#include "engine/links/fb-link-spec.h"
#include "engine/links/modbus/fb-modbus-point.h"

#include <glib/gi18n-lib.h>

extern const char *const fb_modbus_tables[], *const fb_modbus_formats[], *const fb_modbus_orders[];

/* Both kinds start their keys, and their map keys, with these. */
enum
{
  FB_MODBUS_KEY_ENDPOINT,
  FB_MODBUS_KEY_UNIT,
  FB_MODBUS_KEY_ORDER,
  FB_MODBUS_N_KEYS
};

enum
{
  FB_MODBUS_MAP_TABLE,
  FB_MODBUS_MAP_ADDRESS,
  FB_MODBUS_MAP_FORMAT,
  FB_MODBUS_MAP_SCALE,
  FB_MODBUS_MAP_OFFSET,
  FB_MODBUS_MAP_ORDER,
  FB_MODBUS_MAP_SAFE,
  FB_MODBUS_N_MAP_KEYS
};

/* clang-format off */
#define FB_MODBUS_ORDER_KEY \
  { "order", N_ ("Word Order"), N_ ("Which half of a 32-bit value has the lower address"), \
    FB_LINK_KEY_CHOICE, .preset = "high-first", .choices = fb_modbus_orders }

#define FB_MODBUS_MAP_KEYS \
  { "table", N_ ("Table"), N_ ("Coils, discrete inputs, input registers or holding registers"), \
    FB_LINK_KEY_CHOICE, .choices = fb_modbus_tables, .is_required = TRUE, .is_word = TRUE, .offer = "holding" }, \
  { "address", N_ ("Address"), N_ ("Counted from 0"), \
    FB_LINK_KEY_INTEGER, .most = FB_MODBUS_TABLE_SIZE - 1, .is_required = TRUE, .is_word = TRUE }, \
  { "as", N_ ("Format"), N_ ("How registers hold the value; 32 bits take two"), \
    FB_LINK_KEY_CHOICE, .preset = "int16", .choices = fb_modbus_formats, .offer = "float32" }, \
  { "scale", N_ ("Scale"), N_ ("What one count of the register is worth"), FB_LINK_KEY_NUMBER, .preset = "1" }, \
  { "offset", N_ ("Offset"), N_ ("The value when the register is 0"), FB_LINK_KEY_NUMBER, .preset = "0" }, \
  { "order", N_ ("Word Order"), N_ ("In place of the link’s own"), \
    FB_LINK_KEY_CHOICE, .choices = fb_modbus_orders }, \
  FB_MAP_SAFE_KEY
/* clang-format on */

/* How many cells it takes. */
guint fb_modbus_entry_get_span (const FbLinkEntry *entry);

/* A bit has no format. */
gboolean fb_modbus_entry_uses_key (const FbLinkEntry *entry, guint key);

/* Refuses maps that overlap or make no sense. */
gboolean fb_modbus_map_check (FbLinkSpec *spec, GError **error);

/* The entries that go in one of @directions, but for those whose tag is gone. Returns: (transfer full): of
 * FbModbusPoint. */
GArray *fb_modbus_map_new (const FbLinkSpec *spec, FbLinkDirection directions);

/* Points that follow each other with no gap. */
typedef struct
{
  const FbModbusPoint *points;
  guint n_points;
  guint first, count; /* their cells */
} FbModbusSpan;

/* Finds the points that hold those cells. The first and the last may hold others too. Returns FALSE if a cell
 * is not mapped. */
gboolean fb_modbus_map_find (const GArray *map, FbModbusTable table, guint first, guint count,
                             FbModbusSpan *span);

/* Cuts @map into the fewest spans of at most @get_most cells. Returns: (transfer full): of FbModbusSpan. */
GArray *fb_modbus_map_group (const GArray *map, guint (*get_most) (FbModbusTable table));
