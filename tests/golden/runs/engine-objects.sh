# shellcheck shell=bash
# shellcheck source=tests/support/stage.sh
source "$SOURCE_DIR/tests/support/stage.sh"
unpack_stage
# In each zone the entities start at item 3. A name is lost by a change to its first character.
poke_item a0_cZ 4 18 '\x02'
poke_item a0_cZ 5 19 '\x09'
poke_item a0_cZ 6 6 '\x02'
poke_item a0_cZ 7 8 '\x03'
poke_item a1_cZ 3 8 '\x00'
poke_item a1_cZ 4 8 '\x0b'
poke_item a1_cZ 5 8 '\x30\x01'
poke_item a1_cZ 6 10 '\x00'
poke_item a2_cZ 0 $((0x234)) '\x01'
poke_item StarC 0 5 '\x07'
poke_item TrchC 2 3 '\x01'
expect 1 pack S000000C.NSF parts/{a?_cZ,StarC,TrchC}.nsentry -o new.NSF
