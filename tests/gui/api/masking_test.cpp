#include "gui/api/masking.h"
#include "tests/support/suite.h"

namespace thresher::test {

class MaskingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void secretsInAnEntrypointAreMaskedAndNothingElse() {
        const auto shown = [](const Json& entrypoint) {
            const Json config{{"entrypoint", entrypoint}};
            return secretsIn(config).maskedJson(config)["entrypoint"];
        };
        QCOMPARE(shown("HF_TOKEN=first-value python train.py --api-key second-value --db_password='third value';"
                       " run wandb.api_key=fourth-value postgres://me:fifth-value@db/x"),
                 Json("HF_TOKEN=SECRET_REMOVED python train.py --api-key SECRET_REMOVED --db_password='SECRET_REMOVED';"
                      " run wandb.api_key=SECRET_REMOVED postgres://me:SECRET_REMOVED@db/x"));
        QCOMPARE(shown(Json::array({"python", "train.py", "--hub_token", "first-value", 3})),
                 Json::array({"python", "train.py", "--hub_token", "SECRET_REMOVED", 3}));
        const Json harmless = "python train.py --use_auth_token train.csv --no-auth data.json --auth --learning-rate 1 "
                              "--token $MY_HF_TOKEN --eos_token endoftext --sort_key accuracy --start {start_token}";
        QCOMPARE(shown(harmless), harmless);
    }

    static void theSecretsOfAnAgentAreMaskedWhereverTheyWereSet() {
        const api::AgentView agent{
            .server = {.name = "gpu-a", .settings = {{"env", {{"HF_TOKEN", "set-on-the-master"}}}}},
            .facts = {.settings = {{"label", "the-big-one"}, {"env", {{"WANDB_API_KEY", "in-its-own-file"}}}}}};
        for (api::Reply reply : {api::Reply(agent), api::Reply(api::Agents{.agents = {agent}}),
                                 api::Reply(api::Changes{.agents = std::vector{agent}})}) {
            maskServers(reply);
            const std::string sent = api::encode(api::Answer{1, reply});
            QVERIFY(sent.find("set-on-the-master") == std::string::npos);
            QVERIFY(sent.find("in-its-own-file") == std::string::npos);
            QVERIFY(sent.find("the-big-one") != std::string::npos);
            QVERIFY(sent.find("WANDB_API_KEY") != std::string::npos);
        }
    }
};

const bool hasMaskingTest = addSuite<MaskingTest>("masking");

} // namespace thresher::test

#include "masking_test.moc"
