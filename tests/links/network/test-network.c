/* The links that use the network. All is unicast, to ports of 127.0.0.1 that the tests own. */
#include "tests/links/network/fb-peer.h"

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  fb_add_modbus_server_tests ();
  fb_add_modbus_client_tests ();
  fb_add_broadcast_tests ();
  return g_test_run ();
}
