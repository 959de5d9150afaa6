// JSON text built during elaboration, and the ROM that carries it to the host.
package Json;

import List :: *;

export Member, text, number, numbers, raw, object, array, extended, textWords;

typedef Tuple2#(String, String) Member;

function Member raw(String key, String json) = tuple2(key, json);
function Member text(String key, String value) = raw(key, "\"" + value + "\"");
function Member number(String key, Integer value) = raw(key, integerToString(value));

function String commas(List#(String) items) =
   isNull(items) ? "" : head(items) + (isNull(tail(items)) ? "" : "," + commas(tail(items)));

function String array(List#(String) items) = "[" + commas(items) + "]";

function Member numbers(String key, List#(Integer) values) = raw(key, array(map(integerToString, values)));

function String object(List#(Member) members);
   function String show(Member m) = "\"" + tpl_1(m) + "\":" + tpl_2(m);
   return "{" + commas(map(show, members)) + "}";
endfunction

function String extended(String json, List#(Member) more) =
   charListToString(init(stringToCharList(json))) + "," + stringTail(object(more));

// Four characters a word, the first in the low byte, padded with zeros.
function List#(Bit#(32)) textWords(String s);
   function Integer lowFirst(Char c, Integer rest) = charToInteger(c) + 256 * rest;
   function List#(Bit#(32)) words(List#(Char) chars, Integer left);
      Integer n = min(4, left);
      return n == 0 ? Nil : cons(fromInteger(foldr(lowFirst, 0, take(n, chars))), words(drop(n, chars), left - n));
   endfunction
   return words(stringToCharList(s), stringLength(s));
endfunction

endpackage
