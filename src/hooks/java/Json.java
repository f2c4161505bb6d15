package suspectra;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** As much JSON as the plan and the journal need. A library could clash with the project's own. */
final class Json {
    private final String text;
    private int at;

    private Json(String text) {
        this.text = text;
    }

    static Object parse(String text) {
        return new Json(text).value();
    }

    static String write(Object value) {
        if (value instanceof Map) {
            StringJoiner fields = new StringJoiner(",", "{", "}");
            ((Map<?, ?>) value).forEach((key, item) -> fields.add(write(key) + ":" + write(item)));
            return fields.toString();
        }
        if (value instanceof Collection) {
            StringJoiner items = new StringJoiner(",", "[", "]");
            ((Collection<?>) value).forEach(item -> items.add(write(item)));
            return items.toString();
        }
        if (!(value instanceof String)) {
            return String.valueOf(value);
        }
        StringBuilder quoted = new StringBuilder("\"");
        for (char unit : ((String) value).toCharArray()) {
            if (unit < ' ' || unit == '"' || unit == '\\') {
                quoted.append("\\u").append(Integer.toHexString(0x10000 + unit).substring(1));
            } else {
                quoted.append(unit);
            }
        }
        return quoted.append('"').toString();
    }

    private Object value() {
        char first = peek();
        if (first == '"') {
            return string();
        }
        if (first != '[' && first != '{') {
            int start = at;
            while (",]} \r\n".indexOf(text.charAt(at)) < 0) {
                at++;
            }
            String word = text.substring(start, at);
            return first == 'n' ? null : Character.isLetter(first) ? (Object) (first == 't') : Double.valueOf(word);
        }
        List<Object> items = new ArrayList<>();
        for (at++; peek() != ']' && peek() != '}'; ) {
            items.add(value());
        }
        at++;
        if (first == '[') {
            return items;
        }
        Map<Object, Object> fields = new HashMap<>();
        for (int key = 0; key < items.size(); key += 2) {
            fields.put(items.get(key), items.get(key + 1));
        }
        return fields;
    }

    private char peek() {
        while (",: \t\r\n".indexOf(text.charAt(at)) >= 0) {
            at++;
        }
        return text.charAt(at);
    }

    private String string() {
        StringBuilder string = new StringBuilder();
        for (at++; text.charAt(at) != '"'; at++) {
            if (text.charAt(at) != '\\') {
                string.append(text.charAt(at));
            } else if (text.charAt(++at) == 'u') {
                string.append((char) Integer.parseInt(text.substring(at + 1, at + 5), 16));
                at += 4;
            } else {
                string.append("\b\f\n\r\t\"\\/".charAt("bfnrt\"\\/".indexOf(text.charAt(at))));
            }
        }
        at++;
        return string.toString();
    }
}
