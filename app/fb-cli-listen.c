#include "app/fb-cli.h"
#include "engine/commands/fb-read.h"
#include "engine/exchange/fb-csv.h"
#include "engine/exchange/fb-map-table.h"
#include "engine/links/broadcast/fb-broadcast-socket.h"
#include "engine/links/broadcast/fb-reception.h"
#include "engine/links/fb-endpoint.h"
#include "engine/sdk/fb-words.h"

#include <glib-unix.h>
#include <glib/gi18n-lib.h>
#include <stdio.h>

typedef struct
{
  GStrv endpoints;
  char *map, *encoding, *interface, *count, *duration;
  gboolean prints_all, stops_when_complete;
  gint64 n_datagrams, duration_us; /* 0 for no limit */
} Options;

static void
options_clear (Options *options)
{
  g_strfreev (options->endpoints);
  g_free (options->map);
  g_free (options->encoding);
  g_free (options->interface);
  g_free (options->count);
  g_free (options->duration);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Options, options_clear)

/* ---- The map ---- */

typedef struct
{
  gboolean is_integer;
  char tag[];
} Name;

/* Adds the row's Name to @names, under its ID. */
static gboolean
read_row (const FbMapTable *table, const FbMapRow *row, GHashTable *names, GError **error)
{
  const char *tag = row->cells[FB_MAP_COLUMN_TAG], *as = row->cells[FB_MAP_COLUMN_KEYS];
  double format = 0;
  gint64 id;
  Name *name;

  if (*row->cells[FB_MAP_COLUMN_NUMBER] == '\0')
    return fb_refuse (error, _ ("%s has no “number”. Give the map as the sender exports it."), tag);
  if (!fb_read_integer ("number", row->cells[FB_MAP_COLUMN_NUMBER], 1, G_MAXUINT32, &id, error) ||
      (*as != '\0' && !fb_link_key_read (table->keys, as, &format, error)))
    return FALSE;
  name = g_malloc (sizeof (Name) + strlen (tag) + 1);
  name->is_integer = format != 0;
  g_stpcpy (name->tag, tag);
  return g_hash_table_insert (names, GUINT_TO_POINTER (id), name) ||
         fb_refuse (error, _ ("The number %u is there twice."), (guint) id);
}

static gboolean
read_map (const Options *options, GHashTable *names, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_commandline_arg (options->map);
  g_autofree char *shown = g_filename_display_name (options->map);
  g_autofree char *text = fb_csv_load (file, options->encoding, NULL, error);
  g_autoptr (FbMapTable) table = NULL;

  if (text == NULL)
    {
      fb_cli_advise_encoding (error);
      return FALSE;
    }
  table = fb_map_table_parse (text, fb_link_kind_find ("broadcast"), error);
  if (table == NULL)
    {
      g_prefix_error (error, "%s: ", shown);
      return FALSE;
    }
  for (guint i = 0; i < table->rows->len; i++)
    {
      const FbMapRow *row = &g_array_index (table->rows, FbMapRow, i);

      if (!read_row (table, row, names, error))
        {
          g_prefix_error (error, "%s:%u: ", shown, row->line);
          return FALSE;
        }
    }
  return TRUE;
}

/* ---- Listening ---- */

typedef struct
{
  const Options *options;
  GHashTable *names;
  FbReception *reception;
  gboolean is_stopping;
  guint8 bytes[FB_DATAGRAM_MAX_SIZE];
} Listener;

/* The fewest digits that give the same float32. */
static char *
format_float (char buffer[FB_NUMBER_SIZE], double value)
{
  static const char *const formats[] = { "%.6g", "%.7g", "%.8g", "%.9g" };

  for (guint i = 0; i < G_N_ELEMENTS (formats); i++)
    if ((float) g_ascii_strtod (g_ascii_formatd (buffer, FB_NUMBER_SIZE, formats[i], value), NULL) == value)
      break;
  return buffer;
}

static void
print_entry (const FbDatagramHead *head, FbDatagramEntry entry, gboolean is_news, gpointer data)
{
  const Listener *self = data;
  const Name *name = g_hash_table_lookup (self->names, GUINT_TO_POINTER (entry.id));
  gboolean is_integer = name != NULL && name->is_integer;
  double value = fb_datagram_decode (entry.bits, is_integer);
  char number[FB_NUMBER_SIZE];
  g_autoptr (GString) row = NULL;

  if (!is_news && !self->options->prints_all)
    return;
  row = g_string_new (fb_format_number (number, (double) head->time_us / G_USEC_PER_SEC));
  g_string_append_printf (row, ",%u,", entry.id);
  fb_csv_append_text (row, name != NULL ? name->tag : "");
  g_print ("%s,%s\n", row->str, is_integer ? fb_format_number (number, value) : format_float (number, value));
}

static gboolean
is_complete (const FbReceptionState *state)
{
  return state->n_taken > 0 && state->n_known >= state->newest.n_mapped;
}

static gboolean
on_datagram (GSocket *socket, GIOCondition condition, gpointer data)
{
  Listener *self = data;
  const FbReceptionState *state = fb_reception_get_state (self->reception);
  gssize size = g_socket_receive (socket, (char *) self->bytes, sizeof self->bytes, NULL, NULL);

  if (size >= 0)
    fb_reception_take (self->reception, self->bytes, size, g_get_monotonic_time ());
  if (fflush (stdout) != 0 || (self->options->stops_when_complete && is_complete (state)) ||
      (self->options->n_datagrams > 0 && state->n_taken >= (guint64) self->options->n_datagrams))
    self->is_stopping = TRUE;
  return G_SOURCE_CONTINUE;
}

static gboolean
on_end (gpointer data)
{
  ((Listener *) data)->is_stopping = TRUE;
  return G_SOURCE_CONTINUE;
}

static void
add_source (GMainContext *context, GSource *source, GSourceFunc func, Listener *self)
{
  g_source_set_callback (source, func, self, NULL);
  g_source_attach (source, context);
  g_source_unref (source);
}

static gboolean
print_arrivals (const Options *options, GHashTable *names, GSocket *socket, GError **error)
{
  Listener self = { options, names };
  g_autoptr (FbReception) reception = fb_reception_new (print_entry, &self);
  const FbReceptionState *state = fb_reception_get_state (reception);
  g_autoptr (GMainContext) context = g_main_context_new ();
  g_autofree char *place = fb_endpoint_print_bound (socket);

  self.reception = reception;
  add_source (context, g_socket_create_source (socket, G_IO_IN, NULL), G_SOURCE_FUNC (on_datagram), &self);
  add_source (context, g_unix_signal_source_new (SIGTERM), on_end, &self);
  add_source (context, g_unix_signal_source_new (SIGINT), on_end, &self);
  if (options->duration_us > 0)
    add_source (context, g_timeout_source_new (MIN (options->duration_us / 1000, G_MAXUINT)), on_end, &self);

  /* In any language, the line ends with the address. */
  g_printerr ("%s %s\n", _ ("Listening on"), place);
  g_print ("time,id,tag,value\n");
  (void) fflush (stdout);
  while (!self.is_stopping)
    g_main_context_iteration (context, TRUE);

  g_printerr (_ ("Datagrams: %.0f taken, %.0f lost, %.0f not a broadcast. Values: %u of %u.\n"),
              (double) state->n_taken, (double) state->n_lost, (double) state->n_rubbish, state->n_known,
              state->newest.n_mapped);
  return !options->stops_when_complete || is_complete (state) ||
         fb_refuse (error, _ ("It stopped before every value had come."));
}

static gboolean
listen_to (const char *endpoint, const Options *options, GError **error)
{
  g_autoptr (GHashTable) names = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  g_autoptr (GSocket) socket = NULL;

  if (options->map != NULL && !read_map (options, names, error))
    return FALSE;
  socket = fb_broadcast_open_listener (endpoint, options->interface, NULL, error);
  return socket != NULL && print_arrivals (options, names, socket, error);
}

static gboolean
read_limits (Options *options, GError **error)
{
  return (options->count == NULL ||
          fb_read_integer ("--count", options->count, 1, G_MAXINT, &options->n_datagrams, error)) &&
         (options->duration == NULL ||
          fb_read_duration ("--for", options->duration, 1000, &options->duration_us, error));
}

int
fb_cli_listen (GStrv *arguments)
{
  g_auto (Options) options = { 0 };
  const GOptionEntry entries[] = {
    { "map", 0, 0, G_OPTION_ARG_FILENAME, &options.map,
      N_ ("Take names and formats from the broadcast’s exported map"), N_ ("FILE") },
    { "encoding", 0, 0, G_OPTION_ARG_STRING, &options.encoding, N_ ("That of the map, if it is not UTF-8"),
      N_ ("NAME") },
    { "all", 0, 0, G_OPTION_ARG_NONE, &options.prints_all, N_ ("Print the values that are repeated too") },
    { "count", 0, 0, G_OPTION_ARG_STRING, &options.count, N_ ("Stop after this many datagrams"),
      N_ ("NUMBER") },
    { "for", 0, 0, G_OPTION_ARG_STRING, &options.duration, N_ ("Stop after this time"), N_ ("DURATION") },
    { "until-complete", 0, 0, G_OPTION_ARG_NONE, &options.stops_when_complete,
      N_ ("Stop once every value has come, and fail if it stops before") },
    { "interface", 0, 0, G_OPTION_ARG_STRING, &options.interface,
      N_ ("For multicast: the network to use, such as eth0"), N_ ("NAME") },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_STRING_ARRAY, &options.endpoints, NULL, N_ ("[HOST:PORT]") },
    { NULL },
  };
  const char *summary =
      _ ("Prints the values of a broadcast as CSV, each when it first comes and when it changes.\n"
         "It listens on 127.0.0.1:7438 unless told otherwise, until SIGTERM or Ctrl+C.");
  g_autoptr (GError) error = NULL;
  const char *endpoint;

  if (!fb_cli_parse (arguments, summary, entries, &error) || !read_limits (&options, &error))
    return fb_cli_wrong_call (error->message);
  if (options.endpoints != NULL && options.endpoints[1] != NULL)
    return fb_cli_wrong_call (_ ("Give one address at most."));
  endpoint = options.endpoints != NULL ? options.endpoints[0] : FB_BROADCAST_ENDPOINT;
  if (!fb_endpoint_check (endpoint, TRUE, &error))
    return fb_cli_wrong_call (error->message);
  return listen_to (endpoint, &options, &error) ? 0 : fb_cli_refused (error);
}
