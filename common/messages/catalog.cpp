#include "common/messages/catalog.h"

#include "common/messages/tables.h"

namespace thresher {

const std::map<std::string_view, const char*>& englishTemplates() {
    static const WordingTable templates = [] {
        WordingTable all = generalWording();
        all.merge(configWording());
        all.merge(testWording());
        all.merge(analysisWording());
        return all;
    }();
    return templates;
}

const char* englishTemplate(std::string_view code) {
    const auto found = englishTemplates().find(code);
    return found == englishTemplates().end() ? nullptr : found->second;
}

} // namespace thresher
