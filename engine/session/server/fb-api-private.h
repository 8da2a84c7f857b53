#pragma once

#include "engine/session/server/fb-api.h"

#include <jansson.h>

/* One HTTP request, from its arrival until it is answered or its client has gone. */
typedef struct FbApiCall FbApiCall;

/* Is given an answer of the plant that is no refusal. It must ask again or reply. */
typedef void (*FbApiAnswerFunc) (FbApiCall *call, const FbMessage *answer);

struct FbApiCall
{
  FbApi *api;
  SoupServerMessage *message;
  FbUser *user;
  GHashTable *parameters; /* of the query, by name */

  FbVisit *visit; /* NULL until it asks, and the message is paused */
  FbApiAnswerFunc answered;

  GStrv tags;
  FbPastQuery query;
  guint limit;
};

/* ---- fb-api.c. After any of these, @self may be gone. ---- */

void fb_api_call_ask (FbApiCall *self, FbRequest fields, FbApiAnswerFunc answered);

/* It sinks a floating @request. */
void fb_api_call_ask_question (FbApiCall *self, const char *kind, GVariant *request,
                               FbApiAnswerFunc answered);

/* With 200. It takes @body. */
void fb_api_call_reply (FbApiCall *self, json_t *body);

/* With 400. */
void fb_api_call_refuse (FbApiCall *self, const GError *error);

/* ---- fb-api-read.c ---- */

void fb_api_call_get_values (FbApiCall *self);
void fb_api_call_get_history (FbApiCall *self);
void fb_api_call_get_events (FbApiCall *self);
