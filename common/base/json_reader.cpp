#include "common/base/json.h"
#include "common/base/limits.h"
#include "common/base/message.h"

namespace thresher {
namespace {

/// Builds the value that the library's parser reads, as its own builder would, but only so deep.
class ShallowBuilder final : public nlohmann::json_sax<Json> {
public:
    Json read(std::string_view text) {
        Json::sax_parse(text.begin(), text.end(), this);
        return std::move(m_root);
    }

    bool null() override { return add(nullptr); }
    bool boolean(bool value) override { return add(value); }
    bool number_integer(number_integer_t value) override { return add(value); }
    bool number_unsigned(number_unsigned_t value) override { return add(value); }
    bool number_float(number_float_t value, const string_t& /*text*/) override { return add(value); }
    bool string(string_t& value) override { return add(std::move(value)); }
    bool binary(binary_t& value) override { return add(std::move(value)); }
    bool start_object(std::size_t /*size*/) override { return open(Json::object()); }
    bool start_array(std::size_t /*size*/) override { return open(Json::array()); }
    bool end_object() override { return close(); }
    bool end_array() override { return close(); }

    bool key(string_t& name) override {
        m_member = &(*m_open.back())[std::move(name)];
        return true;
    }

    bool parse_error(std::size_t /*position*/, const std::string& /*token*/, const Json::exception& error) override {
        throw std::invalid_argument(error.what());
    }

private:
    Json& next() {
        if (m_open.empty()) {
            return m_root;
        }
        return m_open.back()->is_array() ? m_open.back()->emplace_back() : *m_member;
    }

    bool add(Json value) {
        next() = std::move(value);
        return true;
    }

    bool open(Json container) {
        if (m_open.size() >= deepestMessage) {
            refuse("limit.too_deep", {{"limit", deepestMessage}});
        }
        m_open.push_back(&(next() = std::move(container)));
        return true;
    }

    bool close() {
        m_open.pop_back();
        return true;
    }

    Json m_root;
    std::vector<Json*> m_open;
    Json* m_member = nullptr;
};

} // namespace

Json parseJson(std::string_view text) {
    return ShallowBuilder().read(text);
}

} // namespace thresher
