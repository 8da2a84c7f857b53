/* [link] Carries out the requests that come to a Modbus server. */
#pragma once

#include "engine/links/fb-link-port.h"

typedef struct _FbModbusAnswerer FbModbusAnswerer;

/* The server's counters. */
enum
{
  FB_MODBUS_COUNT_CONNECTIONS,
  FB_MODBUS_COUNT_EXCEPTIONS,
  FB_MODBUS_COUNT_RUBBISH,
  FB_MODBUS_COUNT_DISPLACED,
};

FbModbusAnswerer *fb_modbus_answerer_new (FbLinkPort *port, const FbLinkSpec *spec);
void fb_modbus_answerer_free (FbModbusAnswerer *self);

/* @bytes are one whole request, and @socket has room for a reply. Returns whether that was sent. */
gboolean fb_modbus_answer (FbModbusAnswerer *self, GSocket *socket, const guint8 *bytes, gsize size);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbModbusAnswerer, fb_modbus_answerer_free)
