package say_test

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"testing"
	"unicode"

	"example.com/headstart/game/online"
	"example.com/headstart/internal/say"
	"example.com/headstart/internal/say/saytest"
	"example.com/headstart/net/client"
	"example.com/headstart/net/fault"
	"example.com/headstart/net/lobby"
	"example.com/headstart/net/record"
)

func equal(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func isHan(r rune) bool { return unicode.Is(unicode.Han, r) }

func TestEveryCodeOfAHostHasAMessage(t *testing.T) {
	bots := []string{"Easy bot", "Hard bot"}
	saytest.Each(t, func(t *testing.T) {
		t.Helper()
		for code := lobby.Code(1); code <= lobby.FirstGameCode; code++ {
			r := code.About("Ada 100%s", 11, 22, 33)
			r.Bot = 1
			text, english := say.Reason(r, bots), r.English(bots)
			if say.Current() == say.English {
				equal(t, text, english)
				continue
			}
			if !strings.ContainsFunc(text, isHan) || strings.Contains(text, "%!") {
				t.Errorf("%q is %q", english, text)
			}
			for _, value := range []string{r.Name, "11", "22", "33"} {
				if strings.Contains(text, value) != strings.Contains(english, value) {
					t.Errorf("%q and %q differ over %s", english, text, value)
				}
			}
		}
	})
}

func TestAnErrorIsTranslatedLayerByLayer(t *testing.T) {
	_, badAddress := online.Dial(t.Context(), client.Options{Address: "example.com:99999"})
	refused := fault.Errorf("client.cannot_join", "cannot join the host at %s: %w", "a:1", &client.ClosedError{Reason: lobby.HostFull.With(8)})
	for err, chinese := range map[error]string{
		refused: "无法加入主机 a:1：主机已满：最多容纳 8 个客户端",
		fmt.Errorf("a.replay: %w", record.ErrDamaged):               "a.replay: 文件已损坏",
		errors.Join(record.ErrDamaged, record.ErrForeign):           "文件已损坏\n它不是回放文件",
		say.Error("settings.unsaved", fs.ErrPermission):             "设置未能保存：permission denied",
		fault.Errorf("later.error", "later: %w", record.ErrDamaged): "later: 文件已损坏",
		errors.New("100%d plain"):                                   "100%d plain",
		badAddress:                                                  `地址 "example.com:99999" 有误：端口必须是 1 到 65535 之间的数字；应形如 example.com、192.0.2.1:7777 或 [::1]:7777`,
	} {
		saytest.Use(t, say.English)
		english := err.Error()
		equal(t, say.Why(err), english)
		saytest.Use(t, say.Chinese)
		if got := say.Why(err); !strings.HasSuffix(got, chinese) {
			t.Errorf("got %q, want %q", got, chinese)
		}
		equal(t, err.Error(), english)
	}
	if !errors.Is(say.Error("settings.unsaved", fs.ErrPermission), fs.ErrPermission) {
		t.Error("an error no longer matches its cause")
	}
}

func TestOnlyNamesThatAHostMakesUpAreTranslated(t *testing.T) {
	saytest.Use(t, say.Chinese)
	for name, want := range map[string]string{
		"Player": "玩家", "Player 12": "玩家 12", "Hard bot": "困难电脑",
		"Player One": "Player One", "Player 007": "Player 007", "Player Hard bot": "Player Hard bot", "": "",
	} {
		equal(t, say.Name(name), want)
	}
	equal(t, say.Message(lobby.Message{From: "Ada", Text: "Player"}, nil), "Player")
	equal(t, say.Message(lobby.Message{Reason: lobby.PlayerLeft.About("Player 2")}, nil), "玩家 2 已离开")
	equal(t, say.Reason(lobby.NoSuchChoice.About("map"), nil), "主机没有这张地图")
}

func TestTheSystemsLanguageIsTheFirstThatTheGameHas(t *testing.T) {
	for _, c := range []struct {
		language, all, messages, lang string
		want                          say.Language
	}{
		{lang: "zh_CN.UTF-8", want: say.Chinese},
		{lang: "zh_TW", want: say.Chinese},
		{messages: "en_GB", lang: "zh_CN", want: say.English},
		{all: "zh_SG.GBK", messages: "en_GB", want: say.Chinese},
		{language: "fr:zh-Hans:en", all: "en_US", want: say.Chinese},
		{language: "en:zh", lang: "zh_CN", want: say.English},
		{language: "fr", lang: "zh_CN", want: say.Chinese},
		{language: "zha:en", want: say.English},
	} {
		t.Setenv("LANGUAGE", c.language)
		t.Setenv("LC_ALL", c.all)
		t.Setenv("LC_MESSAGES", c.messages)
		t.Setenv("LANG", c.lang)
		if got := say.System(); got != c.want {
			t.Errorf("%+v gives %s", c, got)
		}
	}
}

func TestALanguageIsReadInAnyCaseAndWithARegion(t *testing.T) {
	for text, want := range map[string]say.Language{"zh": say.Chinese, "ZH-cn": say.Chinese, "en_US.UTF-8": say.English, "Auto": ""} {
		l := say.Language("unset")
		if err := l.Set(" " + text + "\n"); err != nil || l != want {
			t.Errorf("%q is read as %q, %v", text, l, err)
		}
	}
	equal(t, fmt.Sprint(new(say.Language).Set("fr")), `"fr" is not one of auto, en, zh`)
}
