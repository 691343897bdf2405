#include "gui/editor/yaml_text.h"

#include <algorithm>

namespace thresher::gui {
namespace {

using SpanKind = YamlSpan::Kind;

QString keyText(const QString& name) {
    return inlineYaml(name.toStdString());
}

/// `a: {b: yaml}`
QString flowEntry(const YamlPath& keys, const QString& yaml) {
    return keyText(keys.front()) + ": " + (keys.size() == 1 ? yaml : "{" + flowEntry(keys.sliced(1), yaml) + "}");
}

QString blockEntry(const YamlPath& keys, const QString& yaml, const QString& indent) {
    return indent + keyText(keys.front()) + ":" +
           (keys.size() == 1 ? " " + yaml : "\n" + blockEntry(keys.sliced(1), yaml, indent + "  "));
}

QString nameIn(const YamlNode& parent, std::size_t index) {
    return parent.isMap() ? QString::fromStdString(parent.children[index].key) : QString::number(index);
}

/// The node written out in its own order, with `yaml` at `path`, or without what is there if `yaml` is null.
QString copyWith(const YamlNode& node, const YamlPath& path, const QString& yaml) {
    if (path.isEmpty()) {
        return yaml;
    }
    QStringList items;
    bool isThere = false;
    for (std::size_t index = 0; index < node.children.size(); ++index) {
        const bool isOnPath = nameIn(node, index) == path.front();
        isThere = isThere || isOnPath;
        const QString item =
            isOnPath ? copyWith(node.children[index], path.sliced(1), yaml) : inlineYaml(node.children[index].toJson());
        if (!item.isNull()) {
            items << (node.isMap() ? flowEntry({nameIn(node, index)}, item) : item);
        }
    }
    if (!isThere && !yaml.isNull()) {
        items << flowEntry(path, yaml);
    }
    return node.isList() ? "[" + items.join(", ") + "]" : "{" + items.join(", ") + "}";
}

} // namespace

QString inlineYaml(const Json& value) {
    const QString list = QString::fromStdString(writeYaml(Json::array({value}))).trimmed();
    return value.is_null() ? "null" : list.sliced(1, list.size() - 2);
}

YamlText::YamlText(QString text) : m_text(std::move(text)), m_layout(layOutYaml(m_text)) {
    std::vector<Diagnostic> errors;
    m_resolved = parseYaml(m_text.toStdString(), errors);
    if (m_resolved) {
        readNoneAsNullInConfig(*m_resolved);
    }
}

const YamlNode* YamlText::node(const YamlPath& path) const {
    const YamlNode* at = m_resolved ? &*m_resolved : nullptr;
    for (const QString& name : path) {
        const YamlNode* parent = std::exchange(at, nullptr);
        for (std::size_t index = 0; parent != nullptr && at == nullptr && index < parent->children.size(); ++index) {
            at = nameIn(*parent, index) == name ? &parent->children[index] : nullptr;
        }
    }
    return at;
}

Json YamlText::value(const YamlPath& path) const {
    const YamlNode* found = node(path);
    return found != nullptr ? found->toJson() : Json();
}

const YamlSpan* YamlText::span(const YamlPath& path) const {
    return m_layout ? m_layout->find(path) : nullptr;
}

YamlText YamlText::withYaml(const YamlPath& path, const QString& yaml, const QString& before) const {
    needSound();
    qsizetype known = path.size();
    while (span(path.first(known)) == nullptr) {
        --known;
    }
    const YamlSpan& parent = *span(path.first(known));
    if (known == path.size()) {
        return overwritten(parent, yaml);
    }
    YamlPath rest = path.sliced(known);
    if (const YamlNode* here = node(path.first(known)); here != nullptr && here->isList()) {
        return overwritten(parent, copyWith(*here, rest, yaml));
    }
    QString entry = yaml;
    if (const YamlNode* inherited = node(path.first(known + 1))) {
        entry = copyWith(*inherited, rest.sliced(1), yaml);
        rest.resize(1);
    }
    if (parent.kind == SpanKind::Map) {
        return inserted(parent, rest, entry, before);
    }
    if (known == 0) {
        return YamlText(m_text + (m_text.isEmpty() || m_text.endsWith('\n') ? "" : "\n") + blockEntry(rest, entry, {}) +
                        "\n");
    }
    if (parent.begin == parent.end && span(path.first(known - 1))->isBlock()) {
        const QString indent(parent.keyBegin - lineStart(parent.keyBegin) + 2, ' ');
        return replaced(lineEnd(parent.end), lineEnd(parent.end), "\n" + blockEntry(rest, entry, indent));
    }
    const bool merges = parent.kind == SpanKind::Alias && node(path.first(known))->isMap();
    const QString merge = merges ? "<<: " + m_text.sliced(parent.begin, parent.end - parent.begin) + ", " : QString();
    return overwritten(parent, "{" + merge + flowEntry(rest, entry) + "}");
}

YamlText YamlText::withValue(const YamlPath& path, const Json& wanted) const {
    const Json old = value(path);
    const YamlSpan* written = span(path);
    if (node(path) != nullptr && old.dump() == wanted.dump()) {
        return *this;
    }
    if (written != nullptr && written->kind == SpanKind::List && wanted.is_array() && !wanted.empty() &&
        (written->isBlock() || old.size() == wanted.size())) {
        return withItems(path, wanted);
    }
    if (written != nullptr && written->kind == SpanKind::Scalar && written->end > written->begin &&
        wanted.is_string()) {
        QString words = QString::fromStdString(wanted.get<std::string>());
        const QChar quote = m_text[written->begin];
        const bool isPrintable = std::ranges::all_of(words, [](QChar letter) { return letter.isPrint(); });
        if (quote == '\'' && isPrintable) {
            return withYaml(path, "'" + words.replace('\'', "''") + "'");
        }
        if (quote == '"' && isPrintable) {
            return withYaml(path, '"' + words.replace('\\', "\\\\").replace('"', "\\\"") + '"');
        }
        // What was plain stays plain, if it can: a command line would otherwise get quotes at its first option.
        if (isPrintable && words.contains(' ') && words.front().isLetter() && !words.contains(" #")) {
            if (YamlText plain(QString(m_text).replace(written->begin, written->end - written->begin, words));
                plain.isSound() && plain.value(path) == wanted) {
                return plain;
            }
        }
    }
    return withYaml(path, inlineYaml(wanted));
}

YamlText YamlText::withItems(const YamlPath& path, const Json& wanted) const {
    const Json old = value(path);
    const auto at = [&](std::size_t index) { return path + YamlPath{QString::number(index)}; };
    const std::size_t shorter = std::min(old.size(), wanted.size());
    std::size_t tail = 0;
    while (tail < shorter && old[old.size() - 1 - tail] == wanted[wanted.size() - 1 - tail]) {
        ++tail;
    }
    const std::size_t paired = shorter - tail;
    YamlText result = *this;
    for (std::size_t index = paired; index < wanted.size() - tail; ++index) {
        const std::vector<YamlSpan>& items = result.span(path)->children;
        const qsizetype first = result.lineStart(items.front().keyBegin);
        const QString line = QString(result.m_text.indexOf('-', first) - first, ' ') + "- " + inlineYaml(wanted[index]);
        const qsizetype place = index == 0 ? first : result.lineEnd(items[index - 1].end);
        result = result.replaced(place, place, index == 0 ? line + "\n" : "\n" + line);
    }
    for (std::size_t surplus = old.size() - shorter; surplus > 0; --surplus) {
        result = result.without(at(paired));
    }
    for (std::size_t index = 0; index < paired; ++index) {
        result = result.withValue(at(index), wanted[index]);
    }
    return result;
}

YamlText YamlText::without(const YamlPath& path) const {
    needSound();
    if (node(path) == nullptr) {
        return *this;
    }
    const YamlPath above = path.first(path.size() - 1);
    const YamlSpan* entry = span(path);
    if (entry == nullptr) {
        // It is inherited. A config takes null for absent, but only where it knows the key.
        return above.isEmpty() ? withYaml(path, "null")
                               : withYaml(above, copyWith(*node(above), {path.back()}, QString()));
    }
    const YamlSpan& parent = *span(above);
    if (parent.isFlow) {
        const bool isLast = entry == &parent.children.back();
        const qsizetype begin = isLast && parent.children.size() > 1 ? (entry - 1)->end : entry->keyBegin;
        return replaced(begin, isLast ? entry->end : (entry + 1)->keyBegin, {});
    }
    const qsizetype end = std::min(lineEnd(entry->end) + 1, m_text.size());
    const YamlText rest = replaced(lineStart(entry->keyBegin), end, {});
    const bool isEmptied = parent.children.size() == 1 && above.size() > 1;
    return isEmptied ? rest.withYaml(above, parent.kind == SpanKind::Map ? "{}" : "[]") : rest;
}

YamlText YamlText::renamed(const YamlPath& path, const QString& name) const {
    const YamlPath target = path.first(path.size() - 1) + YamlPath{name};
    if (node(target) != nullptr) {
        refuse("editor.name_taken", {{"name", name.toStdString()}});
    }
    const YamlSpan* entry = span(path);
    return entry != nullptr ? replaced(entry->keyBegin, entry->keyEnd, keyText(name))
                            : without(path).withYaml(target, inlineYaml(value(path)));
}

YamlText YamlText::moved(const YamlPath& path, const QString& before) const {
    const YamlSpan* entry = span(path);
    if (entry == nullptr) {
        fail("editor.cannot_edit");
    }
    const YamlSpan& parent = *span(path.first(path.size() - 1));
    std::vector<std::pair<qsizetype, qsizetype>> places;
    QStringList texts;
    for (const YamlSpan& child : parent.children) {
        const auto [begin, end] = parent.isFlow ? std::pair(child.keyBegin, child.end)
                                                : std::pair(startWithComments(parent, child), lineEnd(child.end));
        places.emplace_back(begin, end);
        texts << m_text.sliced(begin, end - begin);
    }
    const qsizetype from = entry - parent.children.data();
    const qsizetype to = parent.child(before) != nullptr ? parent.child(before) - parent.children.data() : texts.size();
    texts.move(from, to > from ? to - 1 : to);
    // Commas and empty lines stay where they are, and the entries change places between them.
    QString whole = m_text;
    for (qsizetype index = texts.size() - 1; index >= 0; --index) {
        whole.replace(places[index].first, places[index].second - places[index].first, texts[index]);
    }
    return replaced(0, m_text.size(), whole);
}

YamlText YamlText::replaced(qsizetype begin, qsizetype end, const QString& text) const {
    YamlText result(QString(m_text).replace(begin, end - begin, text));
    result.needSound();
    return result;
}

YamlText YamlText::overwritten(const YamlSpan& old, const QString& yaml) const {
    if (old.isBlock() && old.keyEnd > old.keyBegin) {
        // The value goes up beside its key, and before a comment that is there.
        qsizetype head = m_text.indexOf(" #", old.keyEnd);
        head = head < 0 || head > lineEnd(old.keyEnd) ? lineEnd(old.keyEnd) : head;
        while (m_text[head - 1] == ' ') {
            --head;
        }
        return replaced(head, lineEnd(old.end), " " + yaml + m_text.sliced(head, lineEnd(old.keyEnd) - head));
    }
    const bool needsSpace = old.begin == old.end && old.begin > 0 && m_text[old.begin - 1] != ' ';
    return replaced(old.begin, old.end, needsSpace ? " " + yaml : yaml);
}

YamlText YamlText::inserted(const YamlSpan& parent, const YamlPath& keys, const QString& yaml,
                            const QString& before) const {
    const YamlSpan* sibling = parent.child(before);
    if (parent.children.empty()) {
        return replaced(parent.begin + 1, parent.begin + 1, flowEntry(keys, yaml));
    }
    if (parent.isFlow) {
        const qsizetype at = sibling != nullptr ? sibling->keyBegin : parent.children.back().end;
        return replaced(at, at, sibling != nullptr ? flowEntry(keys, yaml) + ", " : ", " + flowEntry(keys, yaml));
    }
    const qsizetype firstKey = parent.children.front().keyBegin;
    const QString lines = blockEntry(keys, yaml, QString(firstKey - lineStart(firstKey), ' '));
    const qsizetype at = sibling != nullptr ? startWithComments(parent, *sibling) : lineEnd(parent.end);
    // A new section stands apart, as sections usually do.
    const QString gap = &parent == &*m_layout && keys.size() > 1 ? "\n\n" : "\n";
    return replaced(at, at, sibling != nullptr ? lines + gap : gap + lines);
}

qsizetype YamlText::lineStart(qsizetype at) const {
    return at == 0 ? 0 : m_text.lastIndexOf('\n', at - 1) + 1;
}

qsizetype YamlText::lineEnd(qsizetype at) const {
    const qsizetype end = m_text.indexOf('\n', at);
    return end < 0 ? m_text.size() : end;
}

qsizetype YamlText::startWithComments(const YamlSpan& parent, const YamlSpan& entry) const {
    const bool isFirst = &entry == parent.children.data();
    qsizetype start = lineStart(entry.keyBegin);
    // What stands at the top of the file is about all of it.
    if (isFirst && &parent == &*m_layout) {
        return start;
    }
    const qsizetype limit = isFirst ? parent.keyEnd : (&entry - 1)->end;
    while (start > 0 && lineStart(start - 1) > limit &&
           QStringView(m_text).sliced(lineStart(start - 1), start - lineStart(start - 1)).trimmed().startsWith('#')) {
        start = lineStart(start - 1);
    }
    return start;
}

void YamlText::needSound() const {
    if (!isSound()) {
        fail("editor.cannot_edit");
    }
}

} // namespace thresher::gui
